import { parseArgs } from 'node:util'
import { ShapevoteError, type MatcherOptions, type MatchOptions, type SegmentOptions, type Tuning } from '../index.ts'
import { LOCATE_FLAGS, TRACE_FLAGS } from './locate-flags.ts'
import { progress } from './terminal.ts'

export interface FlagSpec {
  short?: string
  /** What stands for its value in the help. A flag without one is a switch; `N` and `DEG` are numbers. */
  value?: string
  help: string
}

export const FLAGS = {
  output: {
    short: 'o',
    value: 'FILE',
    help: 'the file to write: a library, or results as .csv, .json, .ndjson or .txt',
  },
  library: {
    short: 'l',
    value: 'FILE',
    help: 'the library to use (for match and locate, default: the starter library)',
  },
  k: { short: 'k', value: 'N', help: 'matches for each input (default 5)' },
  method: { value: 'NAME', help: 'cascade (default), sks, or another that "shapevote methods" lists' },
  tune: { value: 'A=B,...', help: "the method's own options, such as harmonics=8,signature=complex" },
  experiment: {
    value: 'NAME',
    help: 'rotation, scale, jitter, blur, occlusion, sigma or thresholds (under sks, by default); or methods',
  },
  sample: { value: 'N', help: 'how many shapes an experiment takes as its models or queries' },
  rotation: { value: 'DEG', help: 'the largest turn allowed (default 180)' },
  'no-mirror': { help: 'a mirror image is another shape' },
  'no-rerank': { help: 'score each pair alone' },
  'no-partial': { help: 'match whole shapes only' },
  'no-unknown': { help: 'every input is of a kind in the library: always give a label' },
  stretch: { help: 'allow a shape to be stretched or sheared' },
  size: { help: 'match only shapes of the same size; give --per-mm if the library was built with it' },
  'size-within': { value: 'N', help: 'as --size, within this share (default 0.08)' },
  sigma: { value: 'N', help: 'sks: width of the increment function (default 4.5)' },
  increment: { value: 'NAME', help: 'sks: exact, box or gaussian (default)' },
  accumulator: { value: 'NAME', help: 'sks: window (default) or full' },
  saturation: { help: 'sks: each model point votes less each time' },
  labels: {
    value: 'SOURCE',
    help: 'auto (default), inside, table, top-folder, name, folder, whole-name or column:NAME',
  },
  objects: { help: 'take each separate object of a picture' },
  threshold: { value: 'N', help: "where the edge lies, from 0 (the background's colour) to 1 (the object's)" },
  at: { value: 'X,Y', help: 'take the object at, or nearest to, this position' },
  overlay: { value: 'FOLDER', help: 'write a picture of each input there, with what was traced or found' },
  'per-mm': { value: 'N', help: 'pixels, or units of an outline file, in a millimetre' },
  groups: { value: 'N', help: 'how many groups to make (default: as many as there seem to be)' },
  export: { value: 'WHAT', help: 'write outlines, means, fourier or distances in place of the groups' },
  points: { value: 'N', help: 'the points of each exported outline' },
  ...LOCATE_FLAGS,
  invert: { help: 'swap object and background' },
  ...TRACE_FLAGS,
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
    specs.map(([name, { short, value }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: name === 'tune', ...(short && { short }) },
    ]),
  ) as Record<string, { type: 'string' | 'boolean' }>
  let parsed
  try {
    parsed = parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    throw usageError((error as Error).message.split(/\n| To specify/)[0])
  }

  const flags: Record<string, unknown> = { ...parsed.values }
  if (Array.isArray(flags.tune)) flags.tune = flags.tune.join()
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

/** Undefined if there are none. */
export function correctionsOf({ threshold, invert, at, objects }: Flags): SegmentOptions | undefined {
  if (threshold === undefined && !invert && at === undefined) return undefined
  if (at === undefined) return { threshold, invert }
  if (objects) throw usageError('--at takes one object, and --objects all. Choose one of them.')
  return { threshold, invert, at: pairOf('at', at, ',') }
}

export function pairOf(name: FlagName, text: string, separator: string): [number, number] {
  const ends = text.split(separator).map((end) => (end.trim() === '' ? NaN : Number(end)))
  if (ends.length === 2 && !ends.some(Number.isNaN)) return [ends[0], ends[1]]
  throw usageError(`--${name} must be two numbers with "${separator}" between them, but is "${text}".`)
}

/** Numbers, true and false are read as such. */
export function parseTuning(text: string): Tuning {
  const pairs = text.split(',').map((pair) => {
    const [, name, value] = /^\s*([^=\s]+)\s*=\s*(\S+)\s*$/.exec(pair) ?? []
    if (!name) throw usageError(`--tune takes NAME=VALUE, with commas between several, but has "${pair}".`)
    return [name, value === 'true' || (value !== 'false' && (Number.isNaN(Number(value)) ? value : Number(value)))]
  })
  return Object.fromEntries(pairs)
}

export function matchOptionsOf(flags: Flags): MatchOptions {
  const { k, method, rotation, sigma, increment, accumulator, saturation } = flags
  const size = flags['size-within'] ?? flags.size
  const unless = (flag?: boolean) => (flag ? false : undefined)
  const switches = {
    mirror: unless(flags['no-mirror']),
    rerank: unless(flags['no-rerank']),
    partial: unless(flags['no-partial']),
    unknown: unless(flags['no-unknown']),
    stretch: flags.stretch,
    size,
    perMm: size ? flags['per-mm'] : undefined,
  }
  const tuning = flags.tune === undefined ? undefined : parseTuning(flags.tune)
  const sks = { sigma, increment, accumulator, saturation }
  return { k, method, tuning, rotation, ...sks, ...switches, onPrepare: progress('Preparing shape') } as MatchOptions
}
