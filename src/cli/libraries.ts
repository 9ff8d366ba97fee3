import { readFileSync } from 'node:fs'
import { createMatcher, ShapevoteError, type Matcher } from '../index.ts'
import { matcherOptionsOf, matchOptionsOf, type Flags } from './arguments.ts'
import { diskError, failureOf } from './disk.ts'
import { printJson } from './terminal.ts'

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
    if (flags.json) printJson({ file: path, error: failureOf(thrown) })
    throw new ShapevoteError(code, `${path}: ${message}`)
  }
}
