import type { Find, LocateOptions } from '../index.ts'
import { usageError, type Flags } from './arguments.ts'
import { failedInput, listInputs, loadInGroups, reportFailure } from './inputs.ts'
import { STARTER, withMatcher } from './libraries.ts'
import { packageFile, percent, print, progress, table } from './terminal.ts'

const HEADINGS = ['File', 'Label', 'Score', 'Visible', 'x', 'y', 'Angle', 'Scale']

export async function run(paths: string[], flags: Flags): Promise<void> {
  const options = optionsOf(flags)
  const inputs = await listInputs(paths)
  await withMatcher(flags.library ?? packageFile(STARTER), flags, async (matcher) => {
    const show = progress('Searching')
    const lines: string[][] = []
    let done = 0
    const onProgress = (part: number, whole: number) => show(Number((done + part / whole).toFixed(2)), inputs.length)
    for await (const group of loadInGroups(inputs)) {
      for (const input of group) {
        const { file } = input
        const result =
          'error' in input ? input : await matcher.locate(input.shape, { ...options, onProgress }).catch(failedInput)
        if ('error' in result) reportFailure({ file, error: result.error }, flags.json)
        else if (flags.json) print(JSON.stringify({ file, ...result }))
        else if (result.found.length === 0) lines.push([file, '(nothing found)'])
        else lines.push(...result.found.map((find) => [file, ...cellsOf(find)]))
        done++
      }
    }
    if (lines.length > 0) print(table([HEADINGS, ...lines]))
  })
}

function cellsOf({ label, score, visible, pose: { x, y, angle, scale, mirrored } }: Find): string[] {
  const turn = `${angle.toFixed(1)}°${mirrored ? ' mirrored' : ''}`
  return [label, score.toFixed(2), percent(visible), x.toFixed(1), y.toFixed(1), turn, scale.toPrecision(3)]
}

function optionsOf(flags: Flags): LocateOptions {
  function range(name: 'angle' | 'scale'): [number, number] | undefined {
    const ends = flags[name]?.split(':').map((end) => (end.trim() === '' ? NaN : Number(end)))
    if (!ends) return undefined
    if (ends.length === 2 && !ends.some(Number.isNaN)) return [ends[0], ends[1]]
    throw usageError(`--${name} must be two numbers with a colon between them, but is "${flags[name]}".`)
  }
  return {
    minScore: flags['min-score'],
    maxMatches: flags['max-matches'],
    maxOverlap: flags['max-overlap'],
    angle: range('angle'),
    scale: range('scale'),
    mirror: !flags['no-mirror'],
    invert: flags.invert,
  }
}
