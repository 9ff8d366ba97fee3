import { readFileSync } from 'node:fs'
import { createMatcher, ShapevoteError, type Matcher } from '../index.ts'
import { matcherOptionsOf, matchOptionsOf, type Flags } from './arguments.ts'
import { diskError } from './disk.ts'
import { failureOf, listInputs, loadInGroups, reportFailure, type Input } from './inputs.ts'
import { print, progress } from './terminal.ts'

export const STARTER = 'dist/page/libraries/starter.shapevote'

/** Runs `work` on a matcher that holds the library at `path`, or nothing. Bad options are refused first. */
export async function withMatcher(
  path: string | undefined,
  flags: Flags,
  work: (matcher: Matcher) => Promise<void>,
): Promise<void> {
  const matcher = await open(path, flags)
  try {
    const options = matchOptionsOf(flags)
    await matcher.matchMany([], options)
    if (options.tuning) (await import('../evaluate.ts')).tuningOf(options.method ?? 'cascade', options.tuning)
    await work(matcher)
  } finally {
    await matcher.dispose()
  }
}

async function open(path: string | undefined, flags: Flags): Promise<Matcher> {
  try {
    return await createMatcher({ ...matcherOptionsOf(flags), library: path ? readFileSync(path) : undefined })
  } catch (thrown) {
    const { code, message } = diskError(thrown)
    if (code === 'invalid-option' || code === 'gpu-unavailable' || !path) throw thrown
    if (flags.json) print(JSON.stringify({ file: path, error: failureOf(thrown) }))
    throw new ShapevoteError(code, `${path}: ${message}`)
  }
}

/** A file that two INPUTs lead to is one example. */
function distinct(inputs: Input[]): Input[] {
  const seen = new Set<string>()
  return inputs.filter((input) => 'error' in input || (!seen.has(input.source.path) && seen.add(input.source.path)))
}

/** Adds every shape under the paths, and reports those that cannot be read. */
export async function addInputs(matcher: Matcher, paths: string[], flags: Flags): Promise<void> {
  const inputs = distinct(await listInputs(paths))
  const show = progress('Reading')
  let before = 0
  for await (const group of loadInGroups(inputs)) {
    const loaded = group.filter((input) => 'shape' in input)
    const entries = loaded.map(({ source: { id, fallbackLabel }, shape }) => ({ id, fallbackLabel, shape }))
    const onProgress = (done: number) => show(before + done, inputs.length)
    const { failed } = await matcher.add(entries, { skipBad: true, onProgress })
    const errors = new Map(failed.map(({ id, error }) => [id, error]))
    for (const input of group) {
      const error = 'error' in input ? input.error : errors.get(input.source.id)
      if (error) reportFailure({ file: input.file, error }, flags.json)
    }
    before += group.length
  }
  if (matcher.size === 0) throw new ShapevoteError('empty-library', 'None of the inputs holds a shape.')
}
