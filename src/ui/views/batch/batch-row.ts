import { html, nothing } from 'lit'
import { statusOf } from '../../../files.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { goTo } from '../../state/navigation.ts'
import { attempt, notices } from '../../state/notices.ts'
import { onSheet, pointOn, readSubject } from '../../state/open-file.ts'
import { workspace } from '../../state/workspace.ts'
import { count, percent } from '../../util/format.ts'
import { unpack } from '../../util/packed.ts'
import { bar, button } from '../../widgets/controls.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import type { Batch } from './batch.ts'
import { exported, isDoubtful, labelOf, nameOf, type Row } from './source.ts'
import { accept, correct, lessonOf, revert, teachRow } from './verdicts.ts'

/** No answer is certain. */
const HIGHEST_SHOWN = 0.999

/** Shows the row in the Match view, where its outline can be corrected and handed back. */
async function open(batch: Batch, row: Row): Promise<void> {
  const [name, shape, file] = [nameOf(row), unpack(row.shape), await batch.intake.files.get(row.key)?.()]
  const corrections = row.corrections ?? (row.object ? { at: pointOn(shape) } : {})
  const subject = file && (await readSubject(name, file, corrections))
  if (!subject && batch.table.sources.get(row.key)?.picture)
    notices.show({ text: 'Only the outline was kept. To see the picture, add the file to Batch again.' })
  workspace.show(
    subject?.picture
      ? { ...subject, shape, handBack: (...changes) => goTo('batch').then(() => batch.redraw(row, ...changes)) }
      : onSheet(name, shape),
  )
  await goTo('match')
}

const badge = (text: string, isGood = false, title?: string) =>
  html` <span class="badge ${isGood ? 'good' : ''}" title=${title ?? nothing}>${text}</span>`

function labelCell(row: Row) {
  const status = statusOf(exported(row))
  if (status === 'failed') return row.result.error!.message
  const { visible = 1 } = row.result
  return [
    status === 'unknown' ? html`<span class="muted">${labelOf(row)}?</span>` : html`<strong>${labelOf(row)}</strong>`,
    status !== 'confident' && badge(status, !!row.corrected),
    lessonOf(row, shelf.current) && badge('taught', true),
    visible < 1 && badge(`partial, ${percent(visible)}`, false, 'The share of the nearest shape that this one shows'),
  ].filter(Boolean)
}

function nearestCell(row: Row) {
  const [best, second] = row.result.matches
  if (!best) return nothing
  return html`<span class="pictured number" title=${best.id}>
    ${thumbnail(row.nearest)}
    <span>
      <span>${best.label === labelOf(row) ? nothing : best.label} ${best.score.toFixed(2)}</span>
      ${second && second.label !== best.label ? html`<span class="small">then ${second.label} ${second.score.toFixed(2)}</span>` : nothing}
    </span>
  </span>`
}

/** One button, so that it keeps the focus as it turns from Accept to Revert. */
function verdictButton(batch: Batch, row: Row) {
  if (row.corrected || lessonOf(row, shelf.current))
    return button('Revert', () => revert(batch, row), { icon: 'undo', look: 'quiet' })
  return isDoubtful(row) ? button('Accept', () => accept(batch, row), { icon: 'check', look: 'quiet' }) : nothing
}

export function batchRow(batch: Batch, row: Row, remove: () => unknown) {
  const { confidence } = row.result
  const source = batch.table.sources.get(row.key)!
  const objects = source.isSplit || row.object ? 0 : source.objects.length
  return html`<tr>
    <td>
      <button class="quiet pictured" title="See how it was matched" @click=${() => attempt(() => open(batch, row))}>
        ${thumbnail(row.shape)}<span>${nameOf(row)}</span>
      </button>
      ${objects > 0 ? button(`Split into ${count(objects, 'object')}`, () => batch.split(true, [source])) : nothing}
    </td>
    <td>${labelCell(row)}</td>
    <td class="number">${percent(Math.min(confidence, HIGHEST_SHOWN))}${bar(confidence)}</td>
    <td>${nearestCell(row)}</td>
    <td class="row-actions">
      ${verdictButton(batch, row)} ${button('Correct', () => correct(batch, row), { icon: 'pen', look: 'quiet' })}
      ${button('Teach this', () => teachRow(batch, row), { icon: 'plus', look: 'quiet' })}
      <span class="remove">${button('Remove', remove, { icon: 'bin', look: 'quiet', title: 'Remove this row' })}</span>
    </td>
  </tr>`
}
