import { html } from 'lit'
import { classMap } from 'lit/directives/class-map.js'
import type { Match } from '../../../index.ts'
import { teach } from '../../state/libraries/edit.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { bar, button } from '../../widgets/controls.ts'
import { percent } from '../../util/format.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { workspace } from '../../state/workspace.ts'
import type { LiveMatch } from './live-match.ts'

/** A longer answer is set smaller, so that it fits its line. */
const LARGE_LETTERS = 10
const UPRIGHT_DEGREES = 2

function verdict(
  { answer, failure, preparing }: LiveMatch,
  isDrawing: boolean,
): { title: string; detail: unknown; isLabel?: true } {
  if (shelf.failure) return { title: 'No library', detail: shelf.failure }
  if (!shelf.current) return { title: 'Opening…', detail: 'The library is on its way.' }
  if (shelf.current.size === 0) {
    return { title: 'Empty library', detail: html`Draw and teach it, or <a href="#library">add a folder</a>.` }
  }
  if (preparing !== null) return { title: 'Preparing…', detail: `${percent(preparing)} of the library` }
  if (failure && failure.code !== 'empty-shape') return { title: 'No answer', detail: failure.message }
  // A stroke that has only just begun may not be a shape yet.
  if (failure && !isDrawing) return { title: 'Not a shape yet', detail: failure.message }
  if (!answer && workspace.subject.shape) return { title: 'Matching…', detail: '' }
  if (!answer) return { title: 'Draw something', detail: 'The answer appears as you draw.' }
  const { label, confidence } = answer.result
  if (label === null) return { title: 'Nothing like it', detail: 'These are the nearest in the library.' }
  const caveat = shelf.current.revision === null ? ', still loading' : ''
  return { title: label, detail: `${percent(confidence)} confident${caveat}`, isLabel: true }
}

export function answerPanel(live: LiveMatch, isDrawing: boolean) {
  const { title, detail, isLabel } = verdict(live, isDrawing)
  const { origin, name, shape } = workspace.subject
  const id = origin === 'file' ? name : `${name} ${new Date().toLocaleString('sv')}`
  const chosen = live.answer?.result.matches.find((match) => match.id === live.answer?.explanation?.id)
  // A shape that is like nothing in the library is most likely taught to give it a new label.
  const guess = isLabel && chosen ? chosen.label : ''
  const teachThis = () => teach(shelf.current!, id, shape!, guess)
  return html`<section class="answer" aria-label="Answer">
    <div aria-live="polite" aria-atomic="true" aria-busy=${isDrawing}>
      <h2 class=${classMap({ named: !!isLabel, long: title.length > LARGE_LETTERS })}>${title}</h2>
      <p class="muted">${detail}</p>
    </div>
    ${button('Teach this', teachThis, { icon: 'plus', disabled: !shape || !shelf.current || !!live.failure })}
  </section>`
}

function poseText({ pose }: Match): string {
  if (!pose) return ''
  const angle = Math.round(Math.abs(pose.angle))
  return `${angle <= UPRIGHT_DEGREES ? 'upright' : `turned ${angle}°`}${pose.mirrored ? ', mirrored' : ''}`
}

export function matchList(live: LiveMatch) {
  const { result, outlines, explanation } = live.answer ?? {}
  // Where labels are few, further examples fill the list up. They come last, though they may score higher.
  const [first, ...rest] = result?.matches.map((match, i) => ({ match, outline: outlines![i] })) ?? []
  const listed = first ? [first, ...rest.sort((a, b) => b.match.score - a.match.score)] : []
  return html`<section class="matches">
    <ol aria-label="Matches">
      ${listed.map(
        ({ match, outline }) =>
          html`<li>
            <button
              title="${match.label} (${match.id})"
              aria-pressed=${match.id === explanation?.id}
              @click=${() => live.choose(match.id)}
            >
              ${thumbnail(outline)}
              <span class="name"><strong>${match.label}</strong> <span class="small">${poseText(match)}</span></span>
              <span class="score number">${match.score.toFixed(2)}${bar(match.score)}</span>
            </button>
          </li>`,
      )}
    </ol>
  </section>`
}
