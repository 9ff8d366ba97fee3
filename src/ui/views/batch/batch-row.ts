import { html, nothing } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { statusOf } from '../../../files.ts'
import { teach } from '../../state/libraries/edit.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { bar, button } from '../../widgets/controls.ts'
import { ask } from '../../widgets/dialog.ts'
import { count, percent } from '../../util/format.ts'
import { attempt, notices } from '../../state/notices.ts'
import { onSheet, pointOn, readSubject } from '../../state/open-file.ts'
import { unpack, type Packed } from '../../util/packed.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { workspace } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import type { Batch } from './batch.ts'
import { exported, isDoubtful, nameOf, type Row } from './source.ts'

/** The user's label, or else the nearest. */
export const labelOf = ({ corrected, result }: Row): string => corrected ?? result.matches[0]?.label ?? ''

const pictureOf = (shape: Packed | undefined) => guard([shape], () => thumbnail(shape && unpack(shape)))

/** Shows the row in the Match view, where its outline can be corrected and handed back. */
async function open(batch: Batch, row: Row): Promise<void> {
  const [name, shape, file] = [nameOf(row), unpack(row.shape), await batch.files.get(row.key)?.()]
  const corrections = row.corrections ?? (row.object ? { at: pointOn(shape) } : {})
  const subject = file && (await readSubject(name, file, corrections))
  if (!subject) notices.show({ text: 'Only the outline was kept. To see the picture, add the file to Batch again.' })
  workspace.show(
    subject?.picture
      ? { ...subject, shape, handBack: (...changes) => goTo('batch').then(() => batch.redraw(row, ...changes)) }
      : onSheet(name, shape),
  )
  await goTo('match')
}

async function correct(batch: Batch, row: Row): Promise<void> {
  const above = html`<div class="lesson">
    ${pictureOf(row.shape)}
    <p>${nameOf(row)}</p>
  </div>`
  const nearest = row.result.matches.map(({ label }) => label)
  const suggestions = [...new Set([...nearest, ...(await shelf.ready()).suggestedLabels()])]
  const question = { title: 'Correct the label', field: 'Label', value: labelOf(row), action: 'Save' }
  const label = await ask({ ...question, above, suggestions })
  if (label) batch.correct(row, label)
}

async function teachRow(batch: Batch, row: Row): Promise<void> {
  const label = await teach(await shelf.ready(), nameOf(row), unpack(row.shape), labelOf(row))
  if (label) batch.correct(row, label)
}

function labelCell(row: Row) {
  const status = statusOf(exported(row))
  if (status === 'failed') return row.result.error!.message
  const label =
    status === 'unknown' ? html`<span class="muted">${labelOf(row)}?</span>` : html`<strong>${labelOf(row)}</strong>`
  const badge = html`<span class="badge ${row.corrected ? 'good' : ''}">${status}</span>`
  return html`${label} ${status === 'confident' ? nothing : badge}`
}

function nearestCell(row: Row) {
  const [best, second] = row.result.matches
  if (!best) return nothing
  return html`<span class="pictured number" title=${best.id}>
    ${pictureOf(row.nearest)}
    <span>
      <span>${best.label === labelOf(row) ? nothing : best.label} ${best.score.toFixed(2)}</span>
      ${second && second.label !== best.label ? html`<span class="small">then ${second.label} ${second.score.toFixed(2)}</span>` : nothing}
    </span>
  </span>`
}

/** One button, so that it keeps the focus as it turns from Accept to Revert. */
function verdictButton(batch: Batch, row: Row) {
  if (!row.corrected && !isDoubtful(row)) return nothing
  return row.corrected
    ? button('Revert', () => batch.correct(row, undefined), { icon: 'undo', look: 'quiet' })
    : button('Accept', () => batch.correct(row, labelOf(row)), { icon: 'check', look: 'quiet' })
}

export function batchRow(batch: Batch, row: Row) {
  const { confidence } = row.result
  const source = batch.sources.get(row.key)!
  const objects = row.object ? 0 : source.objects.length
  return html`<tr>
    <td>
      <button class="quiet pictured" title="See how it was matched" @click=${() => attempt(() => open(batch, row))}>
        ${pictureOf(row.shape)}<span>${nameOf(row)}</span>
      </button>
      ${objects > 0 ? button(`Split into ${count(objects, 'object')}`, () => batch.classifyAgain([source], true)) : nothing}
    </td>
    <td>${labelCell(row)}</td>
    <td class="number">${percent(confidence)}${bar(confidence)}</td>
    <td>${nearestCell(row)}</td>
    <td class="actions">
      ${verdictButton(batch, row)} ${button('Correct', () => correct(batch, row), { icon: 'pen', look: 'quiet' })}
      ${button('Teach this', () => teachRow(batch, row), { icon: 'plus', look: 'quiet' })}
    </td>
  </tr>`
}
