import { html, nothing } from 'lit'
import { count } from '../../util/format.ts'
import { button } from '../../widgets/controls.ts'
import type { Batch } from './batch.ts'
import type { Source } from './source.ts'
import type { SourceChange } from './table.ts'

async function setScale({ intake, table }: Batch, sources: Source[]): Promise<void> {
  const shown = sources.find(({ key, pixel }) => pixel && intake.files.has(key))
  const { askScale } = await import('../../widgets/ruler.ts')
  const perMm = await askScale({
    picture: shown && (await intake.files.get(shown.key)!()),
    stated: (shown ?? sources[0]).picture?.perMm,
    current: (shown ?? sources[0]).perMm,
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
