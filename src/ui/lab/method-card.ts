import { html, nothing } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { METHODS, type MethodInfo, type OptionSpec } from '../../evaluate.ts'
import type { MethodName, Tuning } from '../../index.ts'
import { bar, checkbox, select, slider } from '../shared/controls.ts'
import { percent } from '../shared/format.ts'
import { thumbnail } from '../shared/thumbnail.ts'
import { drawnPicture } from './pictures.ts'
import type { Portraits, Sitting } from './portraits.ts'
import { roughly } from './time.ts'

function control(option: string, spec: OptionSpec, value: Tuning[string], choose: (value: Tuning[string]) => void) {
  const name = option[0].toUpperCase() + option.slice(1)
  if (typeof value === 'boolean') return checkbox(name, value, choose)
  if (!('choices' in spec)) return slider(name, { ...spec, value: Number(value), text: String(value) }, choose)
  return select(
    name,
    spec.choices.map((choice) => [choice, String(choice)]),
    value,
    choose,
  )
}

const ranking = (title: string, { result, outlines }: NonNullable<Sitting['portrait']>) =>
  html`<ol class="ranking" aria-label="Nearest by ${title}">
    ${result.matches.map(
      ({ id, label, score }, i) =>
        html`<li title=${id}>
          ${thumbnail(outlines[i])}<span>${label}</span>
          <span class="number small">${score.toFixed(2)}${bar(score)}</span>
        </li>`,
    )}
  </ol>`

export function methodCard(method: MethodName, portraits: Portraits) {
  const { title, sees, options }: MethodInfo = METHODS[method]
  const { portrait, failure, tuning } = portraits.sittings.get(method)!
  const isBusy = portraits.waiting.includes(method)
  const share = portraits.current?.method === method ? portraits.current.share : undefined
  const time = portrait?.result.matches.length ? roughly(portrait.ms) : ''
  const controls = Object.entries(options).map(([option, spec]) => {
    const choose = (value: Tuning[string]) => portraits.tune(method, { [option]: value })
    return html`<span title=${spec.help}>${control(option, spec, tuning[option] ?? spec.default, choose)}</span>`
  })
  return html`<section class="card padded method" aria-label=${title} aria-busy=${isBusy}>
    <div>
      <div class="row">
        <h3>${title}</h3>
        <code class="small">${method}</code>
        <span class="spacer"></span>
        <span class="number muted"
          >${share === undefined ? (isBusy ? 'Working…' : time) : `Describing the library: ${percent(share)}`}</span
        >
      </div>
      <p class="muted">${sees}</p>
    </div>
    <div class="portrait">
      ${guard([portrait, failure], () =>
        portrait
          ? html`<div class="pictures">${portrait.pictures.map(drawnPicture)}</div>
              ${ranking(title, portrait)}`
          : html`<p class="muted">${failure}</p>`,
      )}
    </div>
    ${controls.length > 0 ? html`<div class="row tuning">${controls}</div>` : nothing}
  </section>`
}
