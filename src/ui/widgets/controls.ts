import { html, nothing } from 'lit'
import { live } from 'lit/directives/live.js'
import { icon, type IconName } from './icon.ts'
import { attempt } from '../state/notices.ts'

export interface ButtonOptions {
  icon?: IconName
  /** `compact` hides the text where room is short. */
  look?: 'primary' | 'quiet' | 'compact' | 'danger'
  disabled?: boolean
  /** Whether each of several quick clicks counts. Otherwise a double-click acts once. */
  repeats?: boolean
  /** Shown on hover, and read out after the text. */
  title?: string
}

/** Whatever `act` throws is shown as a notice. */
export const button = (text: string, act: () => unknown, options: ButtonOptions = {}) =>
  html`<button
    type="button"
    class=${options.look ?? nothing}
    title=${options.title ?? nothing}
    ?disabled=${options.disabled}
    ?data-repeats=${options.repeats}
    @click=${() => attempt(act)}
  >
    ${options.icon && icon(options.icon)}<span>${text}</span>
  </button>`

/** One of a few choices, side by side. `choices` maps each value to its text. */
export const segmented = <T extends string>(
  name: string,
  choices: Record<T, string>,
  value: T,
  choose: (value: T) => unknown,
) =>
  html`<div class="field" role="radiogroup" aria-label=${name}>
    <span aria-hidden="true">${name}</span>
    <div class="segmented">
      ${(Object.keys(choices) as T[]).map(
        (choice) =>
          html`<label>
            <input
              type="radio"
              name=${name}
              .checked=${live(choice === value)}
              @change=${() => attempt(() => choose(choice))}
            />
            ${choices[choice]}
          </label>`,
      )}
    </div>
  </div>`

export const select = <T>(name: string, choices: [value: T, text: string][], value: T, choose: (value: T) => unknown) =>
  html`<div class="field">
    <span aria-hidden="true">${name}</span>
    <select
      aria-label=${name}
      @change=${(event: Event) => attempt(() => choose(choices[(event.target as HTMLSelectElement).selectedIndex][0]))}
    >
      ${choices.map(([choice, text]) => html`<option .selected=${live(choice === value)}>${text}</option>`)}
    </select>
  </div>`

export const checkbox = (name: string, checked: boolean, choose: (checked: boolean) => unknown, help?: string) =>
  html`<label class="field" title=${help ?? nothing}>
    <input type="checkbox" .checked=${live(checked)} @change=${() => attempt(() => choose(!checked))} />${name}
  </label>`

interface Range {
  min: number
  max: number
  step: number
  value: number
  /** The value in words, shown beside the slider. */
  text?: string
}

export const slider = (name: string, { min, max, step, value, text }: Range, choose: (value: number) => unknown) =>
  html`<div class="field">
    <span aria-hidden="true">${name}</span>
    <input
      type="range"
      aria-label=${name}
      min=${min}
      max=${max}
      step=${step}
      .value=${String(value)}
      @input=${(event: Event) => attempt(() => choose((event.target as HTMLInputElement).valueAsNumber))}
    />
    ${text && html`<span class="number" aria-hidden="true">${text}</span>`}
  </div>`

/** A share from 0 to 1 as a thin bar; the number belongs beside it. */
export const bar = (share: number) => html`<span class="bar"><span style="width: ${100 * share}%"></span></span>`
