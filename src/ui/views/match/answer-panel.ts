import { html } from 'lit'
import { statusOf } from '../../../files.ts'
import type { Match, MatchResult } from '../../../index.ts'
import { teach } from '../../state/libraries/edit.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { bar, button } from '../../widgets/controls.ts'
import { percent } from '../../util/format.ts'
import { transformed } from '../../util/outline-path.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { workspace, type Subject } from '../../state/workspace.ts'
import type { Answers } from './answer.ts'

const UPRIGHT_DEGREES = 2

interface Verdict {
  title: string
  detail: unknown
  /** Where the title is a label. */
  look?: 'sure' | 'doubtful'
}

/** No measure of a library can justify certainty. */
const confidenceText = (confidence: number) => `${confidence > 0.99 ? 'over 99%' : percent(confidence)} confident`

function verdictOn(result: MatchResult): Verdict {
  const { label, confidence, visible = 1, outlineDoubt } = result
  if (label === null) {
    return { title: 'Nothing like it', detail: outlineDoubt ? 'The outline may be wrong.' : 'These are the nearest.' }
  }
  if (outlineDoubt) return { title: label, detail: 'Not sure: the outline may be wrong', look: 'doubtful' }
  const isSure = statusOf({ file: '', ...result }) === 'confident'
  const detail = [
    visible < 1 && `Partial match: ${percent(visible)} seen`,
    isSure ? confidenceText(confidence) : `Not sure: ${confidenceText(confidence)}`,
    shelf.current!.revision === null && 'still loading',
  ]
  return { title: label, detail: detail.filter(Boolean).join(' · '), look: isSure ? 'sure' : 'doubtful' }
}

function verdict({ answer, failure, preparing }: Answers): Verdict {
  if (shelf.failure) return { title: 'No library', detail: shelf.failure }
  if (!shelf.current) return { title: 'Opening…', detail: 'The library is on its way.' }
  if (shelf.current.size === 0) {
    return { title: 'Empty library', detail: html`Draw and teach it, or <a href="#library">add a folder</a>.` }
  }
  if (preparing !== null) return { title: 'Preparing…', detail: `${percent(preparing)} of the library` }
  if (failure) return failure
  if (answer) return verdictOn(answer.result)
  if (workspace.subject.shape) return { title: 'Matching…', detail: '' }
  return { title: 'Draw something', detail: 'The answer appears as you draw.' }
}

/** `subject` is what "Teach this" would add. */
export function answerPanel(answers: Answers, { origin, name, shape, scale = 1 }: Subject, isChanging: boolean) {
  const { title, detail, look } = verdict(answers)
  const chosen = answers.answer?.result.matches.find((match) => match.id === answers.answer?.explanation?.id)
  // A shape that is like nothing in the library is most likely taught to give it a new label.
  const guess = look && chosen ? chosen.label : ''
  const id = () => (origin === 'file' ? name : `${name} ${new Date().toLocaleString('sv')}`)
  const teachThis = () => teach(shelf.current!, id(), transformed(shape!, [1 / scale, 0, 0, 1 / scale, 0, 0]), guess)
  const letters = title.length + Number(look === 'doubtful')
  return html`<section class="answer" aria-label="Answer">
    <div aria-live="polite" aria-atomic="true" aria-busy=${isChanging}>
      <h2 class=${look ?? ''} style="--letters: ${letters}" title=${title}>${title}</h2>
      <p class="muted">${detail}</p>
    </div>
    ${button('Teach this', teachThis, { icon: 'plus', disabled: !shape || !shelf.current || !!answers.failure })}
  </section>`
}

function poseText({ pose }: Match, isPartial: boolean): string {
  if (!pose) return ''
  const angle = Math.round(Math.abs(pose.angle))
  const turn = angle <= UPRIGHT_DEGREES ? 'upright' : `turned ${angle}°`
  return [isPartial && 'partial', turn, pose.mirrored && 'mirrored'].filter(Boolean).join(', ')
}

export function matchList(answers: Answers) {
  const { result, outlines, explanation } = answers.answer ?? {}
  // Where labels are few, further examples fill the list up. They come last, though they may score higher.
  const [first, ...rest] = result?.matches.map((match, i) => ({ match, outline: outlines![i] })) ?? []
  const listed = first ? [first, ...rest.sort((a, b) => b.match.score - a.match.score)] : []
  return html`<section class="matches">
    <ol aria-label="Matches">
      ${listed.map(
        ({ match, outline }, i) =>
          html`<li>
            <button
              title="${match.label} (${match.id})"
              aria-pressed=${match.id === explanation?.id}
              @click=${() => answers.choose(match.id)}
            >
              ${thumbnail(outline)}
              <span class="name"
                ><strong>${match.label}</strong>
                <span class="small">${poseText(match, i === 0 && (result!.visible ?? 1) < 1)}</span></span
              >
              <span class="score number">${match.score.toFixed(2)}${bar(match.score)}</span>
            </button>
          </li>`,
      )}
    </ol>
  </section>`
}
