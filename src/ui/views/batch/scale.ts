import { html, nothing } from 'lit'
import { byName, count } from '../../util/format.ts'
import { button } from '../../widgets/controls.ts'
import type { Batch } from './batch.ts'
import { nameOf, type Source } from './source.ts'
import type { SourceChange } from './table.ts'

async function setScale({ intake, table }: Batch, sources: Source[]): Promise<void> {
  const pictures = sources
    .filter(({ key, pixel }) => pixel && intake.files.has(key))
    .map(({ key, whole, picture }) => ({ name: nameOf(whole), open: intake.files.get(key)!, stated: picture?.perMm }))
    .sort((a, b) => byName(a.name, b.name))
  const isPictureGone = pictures.length === 0 && sources.some(({ pixel }) => pixel)
  const { askScale } = await import('../../widgets/ruler.ts')
  const perMm = await askScale({
    pictures,
    stated: sources[0].picture?.perMm,
    current: sources[0].perMm,
    note: `It applies to ${count(sources.length, 'file')}.${isPictureGone ? ' To drag a line along a ruler, add its picture again.' : ''}`,
  })
  if (perMm === null) return
  // Fresh rows, since a row's measures are kept with it.
  const scaled = (source: Source) => structuredClone({ ...source, perMm })
  await table.update(sources.map(({ key }): SourceChange => [key, (source) => source && scaled(source)]))
}

/** Files that are added later may come from another camera, so a scale is never handed on to them. */
export function scaleButtons(batch: Batch) {
  const sources = batch.sources.filter(({ unit }) => !unit)
  const unscaled = sources.filter(({ perMm }) => !perMm)
  if (sources.length === 0) return nothing
  const isMixed = unscaled.length > 0 && unscaled.length < sources.length
  return html`${button(isMixed ? 'Set scale for all' : 'Set scale', () => setScale(batch, sources))}
  ${isMixed ? button(`Set scale for the ${count(unscaled.length, 'file')} without`, () => setScale(batch, unscaled)) : nothing}`
}
