import { resultsToCsv, type ResultRow } from '../files.ts'
import type { Matcher, MatchOptions, Shape } from '../index.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import { failureOf, listInputs, loadInGroups, reportFailure, type Failed, type Loaded } from './inputs.ts'
import { STARTER, withMatcher } from './libraries.ts'
import { packageFile, percent, print, progress, table } from './terminal.ts'

type Question = Failed | { file: string; object?: number; shape: Shape }

export async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.json && flags.csv) throw usageError('Choose one of --json and --csv.')
  const inputs = await listInputs(paths)
  await withMatcher(flags.library ?? packageFile(STARTER), flags, async (matcher) => {
    const show = progress('Matching')
    // A reader learns more from the runner-up labels than from more examples of the first.
    const options = { ...matchOptionsOf(flags), distinct: !flags.json }
    const kept: ResultRow[] = []
    let before = 0
    for await (const group of loadInGroups(inputs)) {
      const showShare = (share: number) => show(before + Math.floor(share * group.length), inputs.length)
      // Finding objects is most of the work where it is asked for.
      const questions = flags.objects ? await objectsOf(matcher, group, showShare) : group
      const rows = await answer(matcher, questions, options, flags.objects ? undefined : showShare)
      for (const row of rows) {
        if (row.error) reportFailure({ file: row.file, error: row.error }, flags.json)
        else if (flags.json) print(JSON.stringify(row))
        if (!flags.json) kept.push(row)
      }
      before += group.length
    }
    if (flags.csv) print(resultsToCsv(kept), '')
    else if (kept.some((row) => !row.error)) print(tableOf(kept))
  })
}

async function objectsOf(matcher: Matcher, group: Loaded[], onShare: (share: number) => void): Promise<Question[]> {
  const questions: Question[] = []
  for (const [done, input] of group.entries()) {
    onShare(done / group.length)
    const { file } = input
    if ('error' in input) questions.push(input)
    else {
      await matcher.read(input.shape).then(
        ({ shape, objects }) =>
          (objects.length > 0 ? objects : [shape]).forEach((each, i) =>
            questions.push({ file, object: i + 1, shape: each }),
          ),
        (error) => questions.push({ file, error: failureOf(error) }),
      )
    }
  }
  return questions
}

async function answer(
  matcher: Matcher,
  questions: Question[],
  options: MatchOptions,
  onShare?: (share: number) => void,
): Promise<ResultRow[]> {
  const shapes = questions.flatMap((question): Shape[] => ('shape' in question ? [question.shape] : []))
  const results = await matcher.matchMany(shapes, { ...options, onProgress: (done, total) => onShare?.(done / total) })
  let next = 0
  return questions.map((question) =>
    'error' in question ? question : { file: question.file, object: question.object, ...results[next++] },
  )
}

function tableOf(rows: ResultRow[]): string {
  const lines = rows.flatMap((row) => {
    if (!('matches' in row) || row.error) return []
    const { file, object, label, confidence, matches } = row
    const ranked = matches.map((match) => `${match.label} ${match.score.toFixed(2)}`).join(', ')
    return [
      [object ? `${file} #${object}` : file, label ?? '(unknown)', label === null ? '' : percent(confidence), ranked],
    ]
  })
  return table([['File', 'Label', 'Confidence', 'Nearest'], ...lines])
}
