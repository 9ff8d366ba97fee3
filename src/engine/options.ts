// Callers need not use TypeScript, so everything they pass is checked here, before it crosses to the engine.
import { ShapevoteError } from '../errors.ts'
import type { Settings } from '../library/method.ts'
import type { LocateSettings } from '../locate/limits.ts'
import type { BackendChoice, LocateOptions, MatchOptions, NewEntry } from '../types.ts'

/** What a match is asked to do, besides its shape. */
export interface Search {
  settings: Settings
  exclude: string[]
}

export type Naming = Omit<NewEntry, 'shape'>

function shown(value: unknown): string {
  if (Array.isArray(value)) return 'another kind of list'
  if (typeof value === 'string') return JSON.stringify(value)
  return Object(value) === value ? `of type ${typeof value}` : String(value)
}

export function check(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (!isValid) throw new ShapevoteError('invalid-option', `${name} must be ${expected}, but is ${shown(value)}.`)
}

export function oneOf<T>(name: string, value: T, choices: readonly unknown[]): T {
  check(name, value, choices.includes(value), `one of ${choices.join(', ')}`)
  return value
}

export function count(name: string, value: number): number {
  check(name, value, (Number.isInteger(value) || value === Infinity) && value >= 1, 'a whole number from 1 up')
  return value
}

export const flag = (name: string, value: boolean): boolean => oneOf(name, value, [true, false])
export const backendChoice = (value: BackendChoice): BackendChoice => oneOf('backend', value, ['auto', 'gpu', 'cpu'])
const isText = (value: unknown): boolean => typeof value === 'string'

export function idList(name: string, ids: readonly string[]): string[] {
  check(name, ids, Array.isArray(ids) && [...ids].every(isText), 'a list of ids, each a string')
  return [...ids]
}

/** The options of other calls are let through, so that one object can serve several. */
const OTHER_OPTIONS = `signal onProgress onPrepare backend library threads skipBad leaveOneOut threshold invert at
  minScore maxMatches angle scale maxOverlap like edges depth starts prime harmonics`.split(/\s+/)

/** A misspelt option would otherwise give a plausible answer to another question. */
function refuseOthers(options: object, names: string[], call = 'Matching'): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name) && !OTHER_OPTIONS.includes(name))
  if (unknown === undefined) return
  throw new ShapevoteError('invalid-option', `There is no option "${unknown}". ${call} takes ${names.join(', ')}.`)
}

export function searchOf(options: MatchOptions): Search {
  const { k = 5, method = 'cascade', rotation = 180, mirror = true, rerank = true, exclude = [], tuning = {} } = options
  const { sigma = 4.5, increment = 'gaussian', accumulator = 'window', saturation = false, distinct = false } = options
  check('method', method, isText(method), 'the name of a method')
  check('tuning', tuning, Object(tuning) === tuning && !Array.isArray(tuning), 'an object')
  check('rotation', rotation, typeof rotation === 'number' && rotation >= 0, 'a number of degrees from 0 to 180')
  check('sigma', sigma, Number.isFinite(sigma) && sigma > 0 && sigma <= 50, 'a number of cells above 0, up to 50')
  const settings: Settings = {
    k: count('k', k),
    distinct: flag('distinct', distinct),
    method,
    tuning: { ...tuning },
    rotation: Math.min(rotation, 180),
    mirror: flag('mirror', mirror),
    rerank: flag('rerank', rerank),
    partial: flag('partial', options.partial ?? rerank),
    sigma,
    increment: oneOf('increment', increment, ['exact', 'box', 'gaussian']),
    accumulator: oneOf('accumulator', accumulator, ['window', 'full']),
    saturation: flag('saturation', saturation),
  }
  refuseOthers(options, [...Object.keys(settings), 'exclude'])
  return { settings, exclude: idList('exclude', exclude) }
}

function share(name: string, value: number): number {
  check(name, value, typeof value === 'number' && value >= 0 && value <= 1, 'a number from 0 to 1')
  return value
}

const isPair = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && [...value].every((each) => typeof each === 'number')

export function locateSettingsOf(options: LocateOptions): LocateSettings {
  const { minScore = 0.5, maxMatches = Infinity, maxOverlap = 1, mirror = true, invert = false, threshold } = options
  const { angle = [-180, 180], scale = [0, Infinity] } = options
  check('angle', angle, isPair(angle) && angle.every(Number.isFinite), '[from, to], two numbers of degrees')
  const isRange = isPair(scale) && scale[0] >= 0 && scale[0] < Infinity && scale[1] >= scale[0] && scale[1] > 0
  check('scale', scale, isRange, '[least, most], two numbers from 0 up')
  const settings: LocateSettings = {
    minScore: share('minScore', minScore),
    maxMatches: count('maxMatches', maxMatches),
    maxOverlap: share('maxOverlap', maxOverlap),
    angle: [angle[0], angle[1]],
    scale: [scale[0], scale[1]],
    mirror: flag('mirror', mirror),
    invert: flag('invert', invert),
    threshold: threshold === undefined ? undefined : share('threshold', threshold),
  }
  refuseOthers(options, Object.keys(settings), 'locate')
  return settings
}

export function namingsOf(entries: readonly Naming[], { needLabels = false } = {}): Naming[] {
  check('entries', entries, Array.isArray(entries), 'a list of objects, each with an id')
  return Array.from(entries, (entry, i) => {
    const { id, label, fallbackLabel } = entry ?? {}
    check(`The id of entry ${i}`, id, isText(id) && id !== '', 'a string that is not empty')
    check(`The label of entry ${i}`, label, isText(label) || (label === undefined && !needLabels), 'a string')
    check(`The fallbackLabel of entry ${i}`, fallbackLabel, isText(fallbackLabel ?? ''), 'a string')
    return { id, label, fallbackLabel }
  })
}
