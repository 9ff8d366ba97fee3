// Callers need not use TypeScript, so everything they pass is checked here, before it crosses to the engine.
import { ShapevoteError } from '../../errors.ts'
import type { BackendChoice, NewEntry } from '../../types.ts'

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
export const isText = (value: unknown): boolean => typeof value === 'string'

export function idList(name: string, ids: readonly string[]): string[] {
  check(name, ids, Array.isArray(ids) && [...ids].every(isText), 'a list of ids, each a string')
  return [...ids]
}

/** The options of other calls are let through, so that one object can serve several. */
const OTHER_OPTIONS = `signal onProgress onPrepare backend library threads skipBad leaveOneOut threshold invert at
  minScore maxMatches angle scale maxOverlap like edges depth starts prime harmonics k distinct method tuning rotation
  mirror exclude rerank partial unknown stretch sigma increment accumulator saturation size perMm
  frame previous groups map objects points`.split(/\s+/)

/** A misspelt option would otherwise give a plausible answer to another question. */
export function refuseOthers(options: object, names: string[], call = 'Matching'): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name) && !OTHER_OPTIONS.includes(name))
  if (unknown === undefined) return
  throw new ShapevoteError('invalid-option', `There is no option "${unknown}". ${call} takes ${names.join(', ')}.`)
}

export function share(name: string, value: number): number {
  check(name, value, typeof value === 'number' && value >= 0 && value <= 1, 'a number from 0 to 1')
  return value
}

export function perMmOf(value?: number): number | undefined {
  const isValid = value === undefined || (typeof value === 'number' && value >= 1e-6 && value <= 1e9)
  check('perMm', value, isValid, 'a number from 0.000001 to 1,000,000,000')
  return value
}

export function namingsOf(entries: readonly Naming[], { needLabels = false } = {}): Naming[] {
  check('entries', entries, Array.isArray(entries), 'a list of objects, each with an id')
  return Array.from(entries, (entry, i) => {
    const { id, label, fallbackLabel } = entry ?? {}
    check(`The id of entry ${i}`, id, isText(id) && id !== '', 'a string that is not empty')
    check(`The label of entry ${i}`, label, isText(label) || (label === undefined && !needLabels), 'a string')
    check(`The fallbackLabel of entry ${i}`, fallbackLabel, isText(fallbackLabel ?? ''), 'a string')
    return { id, label, fallbackLabel, perMm: perMmOf(entry.perMm) }
  })
}
