import { parseArgs } from 'node:util'
import { ShapevoteError, type MatcherOptions, type MatchOptions } from '../index.ts'

export interface FlagSpec {
  short?: string
  /** What stands for its value in the help. A flag without one is a switch; `N` and `DEG` are numbers. */
  value?: string
  help: string
}

export const FLAGS = {
  output: { short: 'o', value: 'FILE', help: 'the library to write' },
  library: { short: 'l', value: 'FILE', help: 'the library to use (for match, default: the starter library)' },
  k: { short: 'k', value: 'N', help: 'matches for each input (default 5)' },
  method: { value: 'NAME', help: 'cascade (default) or sks' },
  rotation: { value: 'DEG', help: 'the largest turn allowed (default 180)' },
  'no-mirror': { help: 'a mirror image is another shape' },
  'no-rerank': { help: 'score each pair alone' },
  sigma: { value: 'N', help: 'sks: width of the increment function (default 4.5)' },
  increment: { value: 'NAME', help: 'sks: exact, box or gaussian (default)' },
  accumulator: { value: 'NAME', help: 'sks: window (default) or full' },
  saturation: { help: 'sks: each model point votes less each time' },
  objects: { help: 'classify each separate object of a picture' },
  like: { value: 'SHAPE', help: 'a picture or an outline file of the clean shape to look for' },
  edges: { value: 'NAME', help: 'auto (default), lines, canny, sobel, prewitt or roberts' },
  depth: { value: 'N', help: 'steps to look ahead (default: the best of several)' },
  starts: { value: 'N', help: 'start points to try (default 2, or 8 unprimed)' },
  harmonics: { value: 'N', help: 'the order of the Fourier outline that primes the trace (default 32)' },
  'no-prime': { help: 'trace by the model of steps alone' },
  backend: { value: 'NAME', help: 'auto (default), gpu or cpu' },
  threads: { value: 'N', help: 'the most threads to use (default: one a core)' },
  json: { help: 'print JSON, one object a line' },
  csv: { help: 'print a spreadsheet' },
  port: { value: 'N', help: 'the port to listen on; 0 takes any that is free' },
  open: { help: 'open the page in the default browser' },
  help: { short: 'h', help: 'show this help' },
  version: { short: 'v', help: 'show the version' },
} as const satisfies Record<string, FlagSpec>

export type FlagName = keyof typeof FLAGS
type ValueOf<Spec> = Spec extends { value: 'N' | 'DEG' } ? number : Spec extends { value: string } ? string : boolean
export type Flags = { [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> }

export const usageError = (message: string): ShapevoteError => new ShapevoteError('invalid-option', message)

export function parseCommandLine(args: string[], allowed: FlagName[]): { inputs: string[]; flags: Flags } {
  const specs = [...allowed, 'help', 'version'].map((name): [string, FlagSpec] => [name, FLAGS[name as FlagName]])
  const options = Object.fromEntries(
    specs.map(([name, { short, value }]) => [name, { type: value ? 'string' : 'boolean', ...(short && { short }) }]),
  ) as Record<string, { type: 'string' | 'boolean' }>
  let parsed
  try {
    parsed = parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    throw usageError((error as Error).message.split(/\n| To specify/)[0])
  }

  const flags: Record<string, unknown> = { ...parsed.values }
  for (const [name, { value }] of specs) {
    const text = flags[name]
    if (typeof text !== 'string') continue
    if (text.trim() === '') throw usageError(`--${name} needs a value.`)
    if (value !== 'N' && value !== 'DEG') continue
    flags[name] = Number(text)
    if (Number.isNaN(flags[name])) throw usageError(`--${name} must be a number, but is "${text}".`)
  }
  return { inputs: parsed.positionals, flags }
}

/** The matcher checks the values, so its messages are the command's too. */
export const matcherOptionsOf = ({ backend, threads }: Flags) => ({ backend, threads }) as MatcherOptions

export function matchOptionsOf(flags: Flags): MatchOptions {
  const { k, method, rotation, sigma, increment, accumulator, saturation } = flags
  const switches = { mirror: !flags['no-mirror'], rerank: !flags['no-rerank'] }
  return { k, method, rotation, sigma, increment, accumulator, saturation, ...switches } as MatchOptions
}
