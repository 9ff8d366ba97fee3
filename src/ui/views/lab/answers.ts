import { html } from 'lit'
import { METHODS } from '../../../evaluate.ts'
import type { MethodName } from '../../../index.ts'
import { cardId } from './method-card.ts'
import { METHOD_NAMES, type Portraits } from './portraits.ts'

function goTo(method: MethodName): void {
  const card = document.getElementById(cardId(method))!
  card.scrollIntoView()
  card.focus()
}

/** Each method's nearest label, as a way to its card. Those that differ from the commonest stand out. */
export function answers({ sittings, waiting }: Portraits) {
  const labels = METHOD_NAMES.map((method) =>
    waiting.includes(method) ? undefined : sittings.get(method)!.portrait?.result.matches.at(0)?.label,
  )
  const votes = labels.map((label) => labels.filter((other) => other && other === label).length)
  const commonest = labels[votes.indexOf(Math.max(...votes))]
  return html`<ul class="card answers" aria-label="Nearest label by each method">
    ${METHOD_NAMES.map(
      (method, i) =>
        html`<li>
          <button type="button" class="quiet" @click=${() => goTo(method)}>
            <span class="small">${METHODS[method].title}</span>
            <span class=${labels[i] && labels[i] !== commonest ? 'differs' : ''}
              >${labels[i] ?? (waiting.includes(method) ? '…' : 'no answer')}</span
            >
          </button>
        </li>`,
    )}
  </ul>`
}
