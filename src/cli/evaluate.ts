import { bullseye, checkLibrary, type LibraryCheck } from '../evaluate.ts'
import type { ShapevoteError } from '../index.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import { checkExperiment, printExperiment } from './experiments.ts'
import { addInputs, withMatcher } from './libraries.ts'
import { counted, note, percent, print, progress, table } from './terminal.ts'

/** Lines of each list that a reader takes in; --json has them all. */
const MOST_LISTED = 10

export async function run(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.length > 0 && flags.library) throw usageError('Give INPUTs or -l FILE, not both.')
  checkExperiment(flags)
  if (flags.experiment && flags.experiment !== 'methods') flags.method ??= 'sks'
  await withMatcher(flags.library, flags, async (matcher) => {
    if (!flags.library) await addInputs(matcher, inputs, flags)
    if (flags.experiment) return printExperiment(matcher, flags)
    const options = matchOptionsOf(flags)
    const check = await checkLibrary(matcher, { ...options, onProgress: progress('Leave one out') })
    const retrieval = await bullseye(matcher, { ...options, onProgress: progress('Bullseye') }).catch(
      (error: ShapevoteError) => {
        if (error.code !== 'too-large') throw error
        note(error.message)
      },
    )
    const share = retrieval?.bullseye ?? null
    const { size, accuracy, ...rest } = check
    const summary = { method: flags.method ?? 'cascade', shapes: size, bullseye: share, leaveOneOut: accuracy, ...rest }
    print(flags.json ? JSON.stringify(summary) : reportOf(check, share))
  })
}

function listed(title: string, rows: string[][]): string[] {
  if (rows.length === 0) return []
  const more = rows.length > MOST_LISTED ? `\n  and ${rows.length - MOST_LISTED} more` : ''
  return [`${title}\n${table(rows.slice(0, MOST_LISTED).map((row) => ['', ...row]))}${more}`]
}

function reportOf(check: LibraryCheck, share: number | null): string {
  const { size, labels, accuracy, msPerQuery, confusions, mislabels, duplicates, singles } = check
  return [
    table([
      ['Library', `${counted(size, 'shape')} with ${counted(labels.length, 'label')}`],
      ['Bullseye', share === null ? 'not measured' : percent(share)],
      ['Leave one out', percent(accuracy)],
      ['Time', `${msPerQuery.toFixed(2)} ms a query`],
    ]),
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
