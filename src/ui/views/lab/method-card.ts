import { html } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { METHODS } from '../../../evaluate.ts'
import type { MethodName } from '../../../index.ts'
import { bar } from '../../widgets/controls.ts'
import { percent } from '../../util/format.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { drawnPicture } from './pictures.ts'
import type { Portraits, Sitting } from './portraits.ts'
import { roughly } from './time.ts'
import { tuningControls } from './tuning-controls.ts'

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

export const cardId = (method: MethodName): string => `method-${method}`

export function methodCard(method: MethodName, portraits: Portraits) {
  const { title, sees } = METHODS[method]
  const { portrait, failure } = portraits.sittings.get(method)!
  const isBusy = portraits.waiting.includes(method)
  const share = portraits.current?.method === method ? portraits.current.share : undefined
  const time = portrait?.result.matches.length ? roughly(portrait.ms) : ''
  return html`<section
    id=${cardId(method)}
    class="card padded method"
    tabindex="-1"
    aria-label=${title}
    aria-busy=${isBusy}
  >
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
    ${tuningControls(method, portraits)}
  </section>`
}
