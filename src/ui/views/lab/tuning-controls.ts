import { html, nothing } from 'lit'
import { METHODS, tuningOf, type OptionSpec } from '../../../evaluate.ts'
import type { MethodName, Tuning } from '../../../index.ts'
import { checkbox, select, slider } from '../../widgets/controls.ts'
import type { Portraits } from './portraits.ts'

const nameOf = (option: string): string => option[0].toUpperCase() + option.slice(1)

function control(name: string, spec: OptionSpec, value: Tuning[string], choose: (value: Tuning[string]) => void) {
  if (typeof value === 'boolean') return checkbox(name, value, choose)
  if (!('choices' in spec)) return slider(name, { ...spec, value: Number(value), text: String(value) }, choose)
  return select(
    name,
    spec.choices.map((choice) => [choice, String(choice)]),
    value,
    choose,
  )
}

/** A control for each of a method's options that has an effect, and what each means. */
export function tuningControls(method: MethodName, portraits: Portraits) {
  const tuning: Tuning = tuningOf(method, portraits.sittings.get(method)!.tuning)
  const options = Object.entries<OptionSpec>(METHODS[method].options)
  if (options.length === 0) return nothing
  const hasEffect = ({ needs = {} }: OptionSpec) =>
    Object.entries(needs).every(([other, value]) => tuning[other] === value)
  return html`<div class="row tuning">
    ${options.map(([option, spec]) =>
      hasEffect(spec)
        ? control(nameOf(option), spec, tuning[option], (value) => portraits.tune(method, { [option]: value }))
        : nothing,
    )}
    <details class="small">
      <summary>Explain</summary>
      ${options.map(([option, { help }]) => html`<p><b>${nameOf(option)}:</b> ${help}.</p>`)}
    </details>
  </div>`
}
