import { resultsToCsv, statusOf, type ResultRow } from '../files.ts'
import type { Matcher, MatchOptions, MatchResult } from '../index.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import { listInputs, loadInGroups, nameOf, type Failed, type Ready } from './inputs.ts'
import { STARTER, withMatcher } from './libraries.ts'
import { outlinesOf, readsFirst, type Outlined } from './outlines.ts'
import { drawGroup, overlaysFor, type Verdict } from './overlay.ts'
import { openResults } from './results.ts'
import { note, packageFile, percent, progress, table } from './terminal.ts'

type Answer = ResultRow & MatchResult

export async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags['per-mm'] !== undefined && !matchOptionsOf(flags).size) throw usageError('--per-mm goes with --size.')
  const results = await openResults<Answer>(flags, { table: tableOf, csv: resultsToCsv })
  const inputs = await listInputs(paths, flags)
  await withMatcher(flags.library ?? packageFile(STARTER), flags, async (matcher) => {
    const show = progress('Matching')
    // A reader learns more from the runner-up labels than from more examples of the first.
    const options = { ...matchOptionsOf(flags), distinct: !results.isJson }
    const overlays = await overlaysFor(matcher, flags)
    let before = 0
    for await (const group of loadInGroups(inputs)) {
      const onInput = (done: number) => show(before + done, inputs.length)
      const outlines = await outlinesOf(matcher, group, flags, onInput)
      const rows = await answer(matcher, outlines, options, readsFirst(flags) ? undefined : onInput)
      for (const row of rows) {
        if ('outlineDoubt' in row && row.outlineDoubt && !results.isJson) note(`${nameOf(row)}: ${row.outlineDoubt}`)
        results.add(row)
      }
      if (overlays) await drawGroup(overlays, group, outlines, rows.map(verdictOf))
      before += group.length
    }
    await overlays?.close()
  })
  await results.finish()
}

async function answer(
  matcher: Matcher,
  outlines: Outlined[],
  options: MatchOptions,
  onProgress?: (done: number) => void,
): Promise<(Answer | Failed)[]> {
  // A file with a scale of its own is in real units already.
  const ready = outlines.filter((each) => 'shape' in each)
  const perMmOf = ({ source }: Ready) => (source.unit ? undefined : options.perMm)
  const results = new Map<Ready, MatchResult>()
  for (const perMm of new Set(ready.map(perMmOf))) {
    const some = ready.filter((each) => perMmOf(each) === perMm)
    const shapes = some.map(({ shape }) => shape)
    const found = await matcher.matchMany(shapes, {
      ...options,
      perMm,
      onProgress: (done) => onProgress?.(results.size + done),
    })
    some.forEach((each, i) => results.set(each, found[i]))
  }
  return outlines.map((each) => {
    if ('error' in each) return each
    const { file, id, object, outlineDoubt } = each
    const result = results.get(each)!
    return result.error
      ? { file, id, object, error: result.error }
      : { file, id, object, ...(outlineDoubt && { outlineDoubt }), ...result }
  })
}

function verdictOf(row: Answer | Failed): Verdict {
  if (!('matches' in row)) return { error: row.error }
  if (row.label === null) return { doubt: row.outlineDoubt ?? 'unknown' }
  const doubt = statusOf(row) === 'doubtful' ? `${percent(row.confidence)} confidence` : undefined
  return { label: row.label, doubt: row.outlineDoubt ?? doubt }
}

function tableOf(rows: Answer[]): string {
  const lines = rows.map((row) => {
    const { label, confidence, matches, visible = 1 } = row
    const ranked = matches.map((match) => `${match.label} ${match.score.toFixed(2)}`).join(', ')
    if (label === null) return [nameOf(row), '(unknown)', '', ranked]
    const part = visible < 1 ? ` (partial, ${Math.floor(100 * visible)} % seen)` : ''
    return [nameOf(row), label + part, percent(confidence), ranked]
  })
  return table([['File', 'Label', 'Confidence', 'Nearest'], ...lines])
}
