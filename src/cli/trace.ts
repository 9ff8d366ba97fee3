import { readFileSync } from 'node:fs'
import { ShapevoteError, type Matcher, type Outline, type TraceOptions } from '../index.ts'
import { usageError, type Flags } from './arguments.ts'
import { failedInput, failureOf, listInputs, loadInGroups, reportFailure } from './inputs.ts'
import { withMatcher } from './libraries.ts'
import { percent, print, progress, table } from './terminal.ts'

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { like, edges, depth, starts, harmonics, json } = flags
  if (!like) throw usageError('Name the shape to look for: --like SHAPE, a picture or an outline file.')
  const inputs = await listInputs(paths)
  await withMatcher(undefined, flags, async (matcher) => {
    const settings = { edges, depth, starts, harmonics, prime: !flags['no-prime'] } as Partial<TraceOptions>
    const show = progress('Tracing')
    const rows: string[][] = []
    let done = 0
    const onProgress = () => show(done, inputs.length)
    const options = { ...settings, like: await readLike(matcher, like, json), onProgress }
    for await (const group of loadInGroups(inputs)) {
      for (const input of group) {
        const { file } = input
        const result = 'error' in input ? input : await matcher.trace(input.shape, options).catch(failedInput)
        if ('error' in result) reportFailure({ file, error: result.error }, json)
        else if (json) print(JSON.stringify({ file, ...result }))
        else rows.push([file, result.closed ? 'yes' : 'no', result.score.toFixed(2), percent(result.support)])
        done++
      }
    }
    if (rows.length > 0) print(table([['File', 'Closed', 'Score', 'On edges'], ...rows]))
  })
}

async function readLike(matcher: Matcher, file: string, asJson?: boolean): Promise<Outline> {
  try {
    return (await matcher.read(readFileSync(file))).shape
  } catch (thrown) {
    const error = failureOf(thrown)
    if (asJson) print(JSON.stringify({ file, error }))
    throw new ShapevoteError(error.code, `${file}: ${error.message}`)
  }
}
