import type { Listing } from '../files.ts'
import { ShapevoteError, type Matcher } from '../index.ts'
import type { Flags } from './arguments.ts'
import { list, loadInGroups, nameOf, type Failed, type Input } from './inputs.ts'
import { outlinesOf, readsFirst } from './outlines.ts'
import { reportFailure } from './results.ts'
import { note, progress } from './terminal.ts'

/** Where a shape that was added came from. */
export type Origin = Exclude<Input, Failed> & { object?: number; outlineDoubt?: string }

export interface AddHooks {
  onFailure?(failed: Failed): void
  /** Whether to say where the labels may be wrong. Default true. */
  needsLabels?: boolean
}

/** `wanted` if it is free, or else with the first free number after it. It is then taken. */
export function takeId(taken: Set<string>, wanted: string): string {
  let id = wanted
  for (let copy = 2; taken.has(id); copy++) id = `${wanted} (${copy})`
  taken.add(id)
  return id
}

/** Adds every shape under the paths, and reports those that cannot be read. Returns their origins by their ids. */
export async function addInputs(
  matcher: Matcher,
  paths: string[],
  flags: Flags,
  { onFailure = (failed) => reportFailure(failed, flags.json && !flags.output), needsLabels = true }: AddHooks = {},
): Promise<Map<string, Origin>> {
  const { inputs: all, listing } = await list(paths, flags)
  if (needsLabels) noteLabelWarnings(listing)
  const inputs = distinct(all)
  const taken = new Set((await matcher.list()).map(({ id }) => id))
  const origins = new Map<string, Origin>()
  const show = progress('Reading')
  let before = 0
  for await (const group of loadInGroups(inputs)) {
    const onInput = (done: number) => show(before + done, inputs.length)
    const outlines = await outlinesOf(matcher, group, flags, onInput)
    const ids = outlines.map((each) =>
      'error' in each ? '' : takeId(taken, each.object ? `${each.id}#${each.object}` : each.id),
    )
    const entries = outlines.flatMap((each, i) =>
      'error' in each
        ? []
        : {
            id: ids[i],
            label: each.source.label,
            shape: each.shape,
            perMm: each.source.unit ? undefined : flags['per-mm'],
          },
    )
    const { added, failed } = await matcher.add(entries, {
      skipBad: true,
      onProgress: readsFirst(flags) ? undefined : onInput,
    })
    const errors = new Map(failed.map(({ id, error }) => [id, error]))
    const doubts = new Map(added.map((entry) => [entry.id, (entry as { outlineDoubt?: string }).outlineDoubt]))
    outlines.forEach((each, i) => {
      if ('error' in each) return onFailure(each)
      const { shape: _, outlineDoubt = doubts.get(ids[i]), ...origin } = each
      const error = errors.get(ids[i])
      if (error) return onFailure({ file: each.file, id: each.id, error })
      if (outlineDoubt) note(`${nameOf(each)}: ${outlineDoubt}`)
      origins.set(ids[i], { ...origin, outlineDoubt })
    })
    before += group.length
  }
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
