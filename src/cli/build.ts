import { existsSync, openAsBlob, realpathSync, statSync } from 'node:fs'
import { countLabels, describeLabelSource } from '../files.ts'
import { createMatcher, type Matcher, type ShapevoteError } from '../index.ts'
import { addInputs, ownIdOf, type Origin } from './add-inputs.ts'
import { usageError, type Flags } from './arguments.ts'
import type { Failed } from './inputs.ts'
import { withMatcher } from './libraries.ts'
import { merge, removeRepeats } from './merge.ts'
import { checkOutput, writeOutput } from './output.ts'
import { resolveInputs } from './paths.ts'
import { reportFailure } from './results.ts'
import { counted, note, print, printJson, table } from './terminal.ts'

/** Enough of a file to tell whether it starts as a library does. */
const HEAD_BYTES = 16
/** More labels than this would scroll the rest away; --json has them all. */
const MOST_LISTED = 100

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { output } = flags
  if (!output) throw usageError('Name the library to write with -o FILE.')
  if (paths.length === 0) throw usageError('Give at least one INPUT: a file or a folder.')
  await checkOutput(output, async () => ((await isLibrary(output)) ? undefined : 'is not a library'))
  const [libraries, others]: string[][] = [[], []]
  for (const path of paths) ((await isLibrary(path)) ? libraries : others).push(path)

  await withMatcher(libraries[0], flags, async (matcher) => {
    let repeats = 0
    for (const path of libraries.slice(1))
      await withMatcher(path, flags, async (other) => void (repeats += await merge(matcher, other)))
    const kept = matcher.size
    const onFailure = (failed: Failed) => reportFailure(failed, flags.json)
    const origins =
      others.length > 0 ? await addInputs(matcher, others, flags, { onFailure }) : new Map<string, Origin>()
    repeats += await removeRepeats(matcher, new Map([...origins].map(([id, origin]) => [id, ownIdOf(origin)])))

    const isReplacing = existsSync(output) && !libraries.some((path) => realpathSync(path) === realpathSync(output))
    if (isReplacing && others.some((path) => liesIn(output, path))) await checkRebuild(output, matcher, flags)
    const bytes = await matcher.save()
    await writeOutput(output, bytes)
    if (isReplacing) note(`Replaced the old ${output}. To add to a library, give it as an INPUT too.`)
    const counts = countLabels(await matcher.list())
    const { size: shapes } = matcher
    if (flags.json) {
      const summary = { library: output, shapes, labels: counts.length, bytes: bytes.length, kept, repeats }
      return printJson({ ...summary, counts: Object.fromEntries(counts) })
    }
    const parts =
      libraries.length > 0
        ? ` (${kept} kept, ${shapes - kept} added${repeats ? `, ${repeats} already there` : ''})`
        : ''
    print(`Wrote ${output}: ${counted(shapes, 'shape')} with ${counted(counts.length, 'label')}${parts}.`)
    print(labelsReport(counts, origins))
  })
}

function liesIn(file: string, folder: string): boolean {
  const [inner, outer] = [file, folder].map((path) => realpathSync(path))
  return resolveInputs([outer]).placesOf(resolveInputs([inner]).absolutes[0]).length > 0
}

/** A library in an input folder is usually made from that folder. One that is not may be meant as an input. */
async function checkRebuild(output: string, rebuilt: Matcher, flags: Flags): Promise<void> {
  if (statSync(output).size === 0) return
  const ids = new Set((await rebuilt.list()).map(({ id }) => id))
  await withMatcher(output, flags, async (old) => {
    const lost = (await old.list()).filter(({ id }) => !ids.has(id)).length
    if (2 * lost <= old.size) return
    const found = `${output} lies among the inputs, and would lose ${lost} of its ${counted(old.size, 'shape')}`
    throw usageError(`${found}. To keep them, name it as an INPUT too. To start afresh, delete it first.`)
  })
}

function labelsReport(counts: [string, number][], origins: Map<string, Origin>): string {
  const sources = new Map<string, Set<string>>()
  for (const { source } of origins.values()) {
    sources.set(
      source.label,
      (sources.get(source.label) ?? new Set<string>()).add(describeLabelSource(source.labelSource)),
    )
  }
  const rows = counts
    .slice(0, MOST_LISTED)
    .map(([label, count]) => [label, String(count), [...(sources.get(label) ?? ['Library'])].join(', ')])
  const more = counts.length > MOST_LISTED ? `\nand ${counts.length - MOST_LISTED} more` : ''
  return `\n${table([['Label', 'Shapes', 'From'], ...rows])}${more}`
}

/** By its name too, so that a damaged library stops the build and is not just left out. */
async function isLibrary(path: string): Promise<boolean> {
  const stats = existsSync(path) ? statSync(path) : undefined
  if (/\.shapevote$/i.test(path)) return !stats?.isDirectory()
  if (!stats?.isFile() || stats.size === 0) return false
  return openAsBlob(path)
    .then((file) => createMatcher({ library: file.slice(0, HEAD_BYTES) }))
    .then(
      () => true,
      (error: ShapevoteError) => error.code === 'library-truncated',
    )
}
