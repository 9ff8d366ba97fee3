import { html, nothing } from 'lit'
import { statusOf } from '../../../files.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { goTo } from '../../state/navigation.ts'
import { attempt, notices } from '../../state/notices.ts'
import { onSheet, pointOn, readSubject } from '../../state/open-file.ts'
import { workspace } from '../../state/workspace.ts'
import { byName, count, percent } from '../../util/format.ts'
import { unpack } from '../../util/packed.ts'
import { bar, button } from '../../widgets/controls.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import type { Batch } from './batch.ts'
import type * as Measuring from './measures.ts'
import { exported, labelOf, nameOf, type Row } from './source.ts'
import { lessonOf } from './verdicts.ts'

/** No answer is certain. */
const HIGHEST_SHOWN = 0.999

export interface Column {
  name: string
  cell(row: Row): unknown
  compare(a: Row, b: Row): number
  isNumber?: boolean
  /** Long work that `compare` would otherwise do. Resolves with undefined if it is cancelled. */
  prepare?(): Promise<unknown>
}

/** Shows the row in the Match view, where its outline can be corrected and handed back. */
async function open(batch: Batch, row: Row): Promise<void> {
  const [name, shape, file] = [nameOf(row), unpack(row.shape), await batch.intake.files.get(row.key)?.()]
  const corrections = row.corrections ?? (row.object ? { at: pointOn(shape) } : {})
  const subject = file && (await readSubject(name, file, corrections))
  if (!subject && batch.sourceOf(row).pixel)
    notices.show({ text: 'Only the outline was kept. To see the picture, add the file to Batch again.' })
  workspace.show(
    subject?.picture
      ? { ...subject, shape, handBack: (...changes) => goTo('batch').then(() => batch.redraw(row, ...changes)) }
      : { ...onSheet(name, shape), doubt: row.doubt },
  )
  await goTo('match')
}

function fileCell(batch: Batch, row: Row) {
  const source = batch.sourceOf(row)
  const objects = source.isSplit || row.object ? 0 : source.objects.length
  return html`<button
      class="quiet pictured"
      title="See how it was matched"
      @click=${() => attempt(() => open(batch, row))}
    >
      ${thumbnail(row.shape)}<span>${nameOf(row)}</span>
    </button>
    ${objects > 0 ? button(`Split into ${count(objects, 'object')}`, () => batch.split(true, [source])) : nothing}
    ${row.doubt && html`<p class="small doubt">${row.doubt}</p>`}`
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

const confidenceCell = ({ result: { confidence } }: Row) =>
  html`<span class="number">${percent(Math.min(confidence, HIGHEST_SHOWN))}</span>${bar(confidence)}`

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

const byText = (textOf: (row: Row) => string) => (a: Row, b: Row) => byName(textOf(a), textOf(b))
const byNumber = (numberOf: (row: Row) => number) => (a: Row, b: Row) => numberOf(a) - numberOf(b)

const namingColumns = (batch: Batch): Column[] => [
  { name: 'File', cell: (row) => fileCell(batch, row), compare: byText(nameOf) },
  { name: 'Label', cell: labelCell, compare: byText(labelOf) },
]

/** An unknown shape is more doubtful than any label. */
const certainty = ({ result }: Row) => result.confidence - Number(result.label === null)

export const matchColumns = (batch: Batch): Column[] => [
  ...namingColumns(batch),
  { name: 'Confidence', cell: confidenceCell, compare: byNumber(certainty) },
  { name: 'Nearest', cell: nearestCell, compare: byNumber(({ result }) => result.matches[0]?.score ?? 0) },
]

/** Four digits or the whole number. A centre at 0 comes out as rounding error, which the last decimal cuts off. */
const figure = (value: number): string =>
  (Math.abs(value) < 1000 ? +value.toPrecision(4) : Math.round(value)).toLocaleString('en', {
    maximumFractionDigits: 9,
    signDisplay: 'negative',
  })

export function measureColumns(batch: Batch, { MEASURES, measureAll, measuresOf }: typeof Measuring): Column[] {
  const of = (row: Row) => measuresOf(row, batch.sourceOf(row))
  const prepare = () => batch.task.run('Measuring', (options) => measureAll(batch.table, options))
  const unitCell = (row: Row) => [
    of(row).unit,
    of(row).at_edge ? badge('at the edge', false, 'Some may be cut off') : '',
  ]
  return [
    ...namingColumns(batch),
    ...MEASURES.map((measure) => ({
      name: measure[0].toUpperCase() + measure.slice(1),
      cell: (row: Row) => figure(of(row)[measure]),
      compare: byNumber((row) => of(row)[measure]),
      isNumber: true,
      prepare,
    })),
    { name: 'Unit', cell: unitCell, compare: byText((row) => of(row).unit), prepare },
  ]
}
