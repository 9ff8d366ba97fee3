import { ShapevoteError } from '../errors.ts'
import type { MethodName, Tuning } from '../types.ts'
import { METHODS, type OptionSpec } from './registry.ts'

type OptionsOf<Name extends MethodName> = (typeof METHODS)[Name]['options']
type ValueOf<Spec> = Spec extends { choices: readonly (infer Choice)[] } ? Choice : number

/** Every option of one method, typed from the catalogue. */
export type TuningOf<Name extends MethodName> = { [Option in keyof OptionsOf<Name>]: ValueOf<OptionsOf<Name>[Option]> }

/** What an option accepts, in words. */
export function rangeOf(spec: OptionSpec): string {
  if ('choices' in spec) return `one of ${spec.choices.join(', ')}`
  return `a ${spec.step === 1 ? 'whole ' : ''}number from ${spec.min} to ${spec.max}`
}

function accepts(spec: OptionSpec, value: Tuning[string]): boolean {
  if ('choices' in spec) return spec.choices.includes(value)
  return typeof value === 'number' && value >= spec.min && value <= spec.max && (spec.step !== 1 || value % 1 === 0)
}

/** Checks a method's own options, and fills in their defaults. */
export function tuningOf<Name extends MethodName>(method: Name, given: Tuning = {}): TuningOf<Name> {
  const specs: Record<string, OptionSpec> = METHODS[method].options
  const tuning: Tuning = Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default]))
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue
    if (!Object.hasOwn(specs, name)) {
      const known = Object.keys(specs).join(', ') || 'none'
      throw new ShapevoteError('invalid-option', `${method} has no option "${name}" to tune. It has: ${known}.`)
    }
    if (!accepts(specs[name], value)) {
      const found = JSON.stringify(value)
      throw new ShapevoteError('invalid-option', `${name} must be ${rangeOf(specs[name])}, but is ${found}.`)
    }
    tuning[name] = value
  }
  return tuning as TuningOf<Name>
}
