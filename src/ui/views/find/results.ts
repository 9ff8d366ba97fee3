import { html, nothing } from 'lit'
import type { Survey } from '../../../inspect.ts'
import { count, percent } from '../../util/format.ts'
import { colourOf, type Shown } from './stage.ts'

/** How many were found, of each label if there are several, and what was left out. */
export function tally({ found, uncounted }: Survey, isLike: boolean) {
  const counts = new Map<string, number>()
  for (const { label } of found) counts.set(label, (counts.get(label) ?? 0) + 1)
  const list = [...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]))
  const unlike = isLike ? 'unlike it' : 'unlike the library’s shapes'
  return html`<h2>${found.length > 0 ? `${count(found.length, 'shape')} found` : 'Nothing found'}</h2>
    ${isLike || list.length === 0 ? nothing : html`<p>${list.map(([label, n]) => `${n}\u00a0×\u00a0${label}`).join(', ')}</p>`}
    ${
      uncounted.length > 0
        ? html`<p class="left-out">
            <i></i>${count(uncounted.length, 'object')} not counted: ${unlike}, or in a clump.
          </p>`
        : nothing
    }`
}

export function table(found: Shown[], point: (index: number | null) => void) {
  return html`<div class="scrolls" tabindex="0" role="group" aria-label="List of finds">
    <table @pointerleave=${() => point(null)}>
      <thead>
        <tr>
          ${['Label', 'Score', 'Seen', 'Angle'].map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody class="number">
        ${found.map(
          ({ label, score, visible, pose }, i) =>
            html`<tr @pointerenter=${() => point(i)}>
              <td><i style="background: ${colourOf(found[i], i)}"></i>${label}</td>
              <td>${score.toFixed(2)}</td>
              <td>${percent(visible)}</td>
              <td>${Math.round(pose.angle) || 0}°${pose.mirrored ? html`<abbr title="mirrored">⇋</abbr>` : ''}</td>
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`
}
