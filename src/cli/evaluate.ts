import { bullseye, checkLibrary, trustInWords } from '../evaluate.ts'
import { recordsToCsv } from '../files.ts'
import type { Matcher, ShapevoteError } from '../index.ts'
import { addInputs } from './add-inputs.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import { checkExperiment, experimentLayout, recordsOf } from './experiments.ts'
import { withMatcher } from './libraries.ts'
import { openResults, type Layout } from './results.ts'
import { counted, note, percent, progress, table } from './terminal.ts'

/** Lines of each list that a reader takes in; --json has them all. */
const MOST_LISTED = 10

export async function run(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.length > 0 && flags.library) throw usageError('Give INPUTs or -l FILE, not both.')
  checkExperiment(flags)
  if (flags.experiment && flags.experiment !== 'methods') flags.method ??= 'sks'
  const layout = flags.experiment ? experimentLayout(flags.experiment) : (SUMMARY_LAYOUT as Layout<object>)
  const results = await openResults(flags, layout)
  await withMatcher(flags.library, flags, async (matcher) => {
    if (!flags.library) await addInputs(matcher, inputs, flags, { onFailure: results.add })
    const rows = flags.experiment ? await recordsOf(matcher, flags) : [await summaryOf(matcher, flags)]
    rows.forEach(results.add)
  })
  await results.finish()
}

async function summaryOf(matcher: Matcher, flags: Flags) {
  const options = matchOptionsOf(flags)
  const check = await checkLibrary(matcher, { ...options, onProgress: progress('Leave one out') })
  const retrieval = await bullseye(matcher, { ...options, onProgress: progress('Bullseye') }).catch(
    (error: ShapevoteError) => {
      if (error.code !== 'too-large') throw error
      note(error.message)
    },
  )
  const { size, accuracy, ...rest } = check
  const method = flags.method ?? 'cascade'
  return { method, shapes: size, bullseye: retrieval?.bullseye ?? null, leaveOneOut: accuracy, ...rest }
}

type Summary = Awaited<ReturnType<typeof summaryOf>>

const SUMMARY_LAYOUT: Layout<Summary> = {
  table: ([summary]) => reportOf(summary),
  csv: (rows) =>
    recordsToCsv(
      rows
        .filter((row) => 'method' in row)
        .map(({ method, shapes, labels, bullseye, leaveOneOut, msPerQuery }) => ({
          method,
          shapes,
          labels: labels.length,
          bullseye,
          leaveOneOut,
          msPerQuery,
        })),
    ),
}

function listed(title: string, rows: string[][]): string[] {
  if (rows.length === 0) return []
  const more = rows.length > MOST_LISTED ? `\n  and ${rows.length - MOST_LISTED} more` : ''
  return [`${title}\n${table(rows.slice(0, MOST_LISTED).map((row) => ['', ...row]))}${more}`]
}

function reportOf(summary: Summary): string {
  const { shapes: size, labels, bullseye: share, leaveOneOut: accuracy, msPerQuery } = summary
  const { confusions, mislabels, duplicates, singles } = summary
  return [
    table([
      ['Library', `${counted(size, 'shape')} with ${counted(labels.length, 'label')}`],
      ['Bullseye', share === null ? 'not measured' : percent(share)],
      ['Leave one out', percent(accuracy)],
      ['Time', `${msPerQuery.toFixed(2)} ms a query`],
    ]),
    trustInWords(summary).join('\n'),
    ...listed(
      'Commonest confusions',
      confusions.map(({ actual, predicted, count }) => [`${count} ×`, actual, 'taken for', predicted]),
    ),
    ...listed(
      'Likely mislabels',
      mislabels.map(({ id, label, suggested }) => [id, `is labelled ${label}`, `but looks like ${suggested}`]),
    ),
    ...listed(
      'Duplicates',
      duplicates.map(({ first, second, score }) => [first.id, second.id, score.toFixed(3)]),
    ),
    ...listed(
      'Labels with one example, which leave one out cannot get right',
      singles.map((label) => [label]),
    ),
  ].join('\n\n')
}
