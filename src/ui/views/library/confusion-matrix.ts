import { html, nothing } from 'lit'
import type { Confusion } from '../../../evaluate.ts'
import { whole } from '../../util/format.ts'

/** More would not fit a screen; those most often confused are kept. */
const MOST_LABELS = 40

export function confusionMatrix({ labels, matrix, confusions }: Confusion) {
  const ranked = new Set([...confusions.flatMap(({ actual, predicted }) => [actual, predicted]), ...labels])
  const kept = new Set([...ranked].slice(0, MOST_LABELS))
  const shown = labels.filter((label) => kept.has(label))
  const row = (label: string) => {
    const cells = matrix.filter(({ actual }) => actual === label)
    return html`<tr>
      <th scope="row">${label}</th>
      ${shown.map((column) => {
        const total = cells.find(({ predicted }) => predicted === column)?.count
        if (!total) return html`<td></td>`
        return html`<td class=${column === label ? 'right' : 'wrong'} title="${label} taken for ${column}">
          ${total}
        </td>`
      })}
    </tr>`
  }
  return html`<div>
    <h3>Confusion matrix</h3>
    <p class="small">
      Each row is a label; its columns show what those shapes were taken for.
      ${shown.length < labels.length ? `These are the ${shown.length} most confused of ${whole(labels.length)} labels.` : nothing}
    </p>
    <div class="scrolls" tabindex="0">
      <table class="confusion number" aria-label="Confusion matrix">
        <thead>
          <tr>
            <td></td>
            ${shown.map((label) => html`<th scope="col"><span>${label}</span></th>`)}
          </tr>
        </thead>
        <tbody>
          ${shown.map(row)}
        </tbody>
      </table>
    </div>
  </div>`
}
