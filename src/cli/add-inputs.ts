import type { Listing } from '../files.ts'
import { ShapevoteError, type Matcher } from '../index.ts'
import type { Flags } from './arguments.ts'
import { list, loadInGroups, nameOf, type Failed, type Input } from './inputs.ts'
import { takeId } from './merge.ts'
import { outlinesOf, readsFirst } from './outlines.ts'
import { drawGroup, overlaysFor, type Verdict } from './overlay.ts'
import { reportFailure } from './results.ts'
import { note, progress } from './terminal.ts'

/** Where a shape that was added came from. */
export type Origin = Exclude<Input, Failed> & { object?: number; outlineDoubt?: string }

export interface AddHooks {
  onFailure?(failed: Failed): void
  /** Whether to say where the labels may be wrong. Default true. */
  needsLabels?: boolean
}

/** Its id in a library, unless that is taken. */
export const ownIdOf = ({ id, object }: Origin): string => (object ? `${id}#${object}` : id)

/** Adds every shape under the paths, and reports those that cannot be read. Returns their origins by their ids. */
export async function addInputs(
  matcher: Matcher,
  paths: string[],
  flags: Flags,
  { onFailure = (failed) => reportFailure(failed, flags.json && !flags.output), needsLabels = true }: AddHooks = {},
): Promise<Map<string, Origin>> {
  const library = await matcher.list()
  const { inputs: all, listing } = await list(paths, flags, library)
  if (needsLabels) noteLabelWarnings(listing)
  const inputs = distinct(all)
  const taken = new Set(library.map(({ id }) => id))
  const origins = new Map<string, Origin>()
  const show = progress('Reading')
  const overlays = await overlaysFor(matcher, flags)
  let before = 0
  for await (const group of loadInGroups(inputs)) {
    const onInput = (done: number) => show(before + done, inputs.length)
    const outlines = await outlinesOf(matcher, group, flags, onInput)
    const ids = outlines.map((each) => ('error' in each ? '' : takeId(taken, ownIdOf(each))))
    const entries = outlines.flatMap((each, i) => {
      if ('error' in each) return []
      const { label, unit } = each.source
      return { id: ids[i], label, shape: each.shape, perMm: unit ? undefined : flags['per-mm'] }
    })
    const { added, failed } = await matcher.add(entries, {
      skipBad: true,
      onProgress: readsFirst(flags) ? undefined : onInput,
    })
    const errors = new Map(failed.map(({ id, error }) => [id, error]))
    const doubts = new Map(added.map(({ id, outlineDoubt }) => [id, outlineDoubt]))
    const verdicts = outlines.map((each, i): Verdict => {
      const error = 'error' in each ? each.error : errors.get(ids[i])
      if (error) onFailure({ file: each.file, id: each.id, error })
      if (error || 'error' in each) return { error }
      const { shape: _, outlineDoubt = doubts.get(ids[i]), ...origin } = each
      if (outlineDoubt) note(`${nameOf(each)}: ${outlineDoubt}`)
      origins.set(ids[i], { ...origin, outlineDoubt })
      return { label: each.source.label, doubt: outlineDoubt }
    })
    if (overlays) await drawGroup(overlays, group, outlines, verdicts)
    before += group.length
  }
  await overlays?.close()
  if (origins.size === 0) throw new ShapevoteError('empty-library', 'None of the inputs holds a shape.')
  return origins
}

function noteLabelWarnings({ warnings, notices, labelSources }: Listing): void {
  const doubts = warnings.slice(notices.length)
  doubts.forEach(note)
  if (doubts.length > 0)
    note(`To take labels from elsewhere, give --labels with one of: ${labelSources.slice(1).join(', ')}.`)
}

/** A file that two INPUTs lead to counts once. */
function distinct(inputs: Input[]): Input[] {
  const seen = new Set<string>()
  return inputs.filter((input) => {
    if ('error' in input) return true
    const place = `${input.source.path}#${input.source.key}`
    return !seen.has(place) && seen.add(place)
  })
}
