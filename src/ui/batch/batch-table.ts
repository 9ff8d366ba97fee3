import { html, nothing } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { guard } from 'lit/directives/guard.js'
import { repeat } from 'lit/directives/repeat.js'
import { teach } from '../libraries/edit.ts'
import { shelf } from '../libraries/shelf.ts'
import { openFile } from '../shared/open-file.ts'
import { bar, button } from '../shared/controls.ts'
import { ask } from '../shared/dialog.ts'
import { byName, count, percent, whole } from '../shared/format.ts'
import { attempt } from '../shared/notices.ts'
import { unpack } from '../shared/packed.ts'
import { thumbnail } from '../shared/thumbnail.ts'
import { View } from '../shared/view.ts'
import { goTo } from '../shell/views.ts'
import { isDoubtful, nameOf, type Batch, type Row } from './batch.ts'

const PAGE_ROWS = 50

const labelOf = (row: Row) => row.corrected ?? row.result.label ?? ''
const score = ({ result }: Row) => result.matches[0]?.score ?? 0
/** "Nothing like it" is more doubtful than any label. */
const certainty = (row: Row) => (row.result.label === null ? score(row) - 2 : row.result.confidence)

const COLUMNS = {
  File: (a: Row, b: Row) => byName(nameOf(a), nameOf(b)),
  Label: (a: Row, b: Row) => byName(labelOf(a), labelOf(b)),
  Confidence: (a: Row, b: Row) => certainty(a) - certainty(b),
  'Best match': (a: Row, b: Row) => score(a) - score(b),
}
type Column = keyof typeof COLUMNS

@customElement('batch-table')
export class BatchTable extends View {
  @property({ attribute: false }) accessor batch!: Batch
  @property({ attribute: false }) accessor rows: Row[] = []
  @state() accessor order = { column: 'Confidence' as Column, sign: 1 }
  @state() accessor page = 0

  override render() {
    const { column, sign } = this.order
    const page = Math.min(this.page, Math.ceil(this.rows.length / PAGE_ROWS) - 1)
    const first = page * PAGE_ROWS
    const shown = this.rows.toSorted((a, b) => sign * COLUMNS[column](a, b)).slice(first, first + PAGE_ROWS)
    const turn = (by: number) => () => {
      this.page = page + by
      this.scrollIntoView()
    }
    return html`<div class="card scrolls">
        <table aria-label="Results">
          <thead>
            <tr>
              ${(Object.keys(COLUMNS) as Column[]).map((name) => this.#heading(name))}
              <th><span class="unseen">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            ${repeat(
              shown,
              (row) => row,
              (row) => this.#row(row),
            )}
          </tbody>
        </table>
      </div>
      <div class="row end" ?hidden=${this.rows.length <= PAGE_ROWS}>
        <span class="muted number"
          >${whole(first + 1)} to ${whole(first + shown.length)} of ${whole(this.rows.length)}</span
        >
        ${button('Previous', turn(-1), { disabled: page === 0 })}
        ${button('Next', turn(1), { disabled: first + PAGE_ROWS >= this.rows.length })}
      </div>`
  }

  #heading(name: Column) {
    const { column, sign } = this.order
    const sort = () => {
      this.order = { column: name, sign: name === column ? -sign : 1 }
      this.page = 0
    }
    return html`<th aria-sort=${name !== column ? nothing : sign > 0 ? 'ascending' : 'descending'}>
      ${button(name, sort, { look: 'quiet' })}
    </th>`
  }

  #row(row: Row) {
    const { source, object, result, corrected } = row
    const [best] = result.matches
    const open = async () => {
      await openFile(source.path, await source.file(), object ? unpack(row.shape) : undefined)
      await goTo('match')
    }
    return html`<tr>
      <td>
        <button class="quiet pictured" title="See how it was matched" @click=${() => attempt(open)}>
          ${guard([row], () => thumbnail(unpack(row.shape)))}<span>${nameOf(row)}</span>
        </button>
        ${!object && source.objects.length > 1 ? html`<span class="badge">${count(source.objects.length, 'object')}</span>` : nothing}
      </td>
      <td>
        ${labelOf(row) ? html`<strong>${labelOf(row)}</strong>` : html`<span class="badge">${result.error?.message ?? 'nothing like it'}</span>`}
        ${isDoubtful(row) && result.label !== null ? html`<span class="badge">doubtful</span>` : nothing}
        ${corrected && html`<span class="badge good">${corrected === result.label ? 'confirmed' : 'corrected'}</span>`}
      </td>
      <td class="number">
        ${result.label === null ? '–' : html`${percent(result.confidence)}${bar(result.confidence)}`}
      </td>
      <td>
        ${
          best &&
          html`<span class="pictured" title=${best.id}>
            ${thumbnail(row.nearest)}<span
              >${best.label} <span class="small number">${best.score.toFixed(2)}</span></span
            >
          </span>`
        }
      </td>
      <td class="actions">
        ${button('Correct', () => this.#correct(row), { icon: 'pen', look: 'compact' })}
        ${button('Teach this', () => this.#teach(row), { icon: 'plus', look: 'compact' })}
      </td>
    </tr>`
  }

  async #correct(row: Row): Promise<void> {
    const above = html`<div class="lesson">
      ${thumbnail(unpack(row.shape))}
      <p>${nameOf(row)}</p>
    </div>`
    const suggestions = [
      ...new Set([...row.result.matches.map(({ label }) => label), ...(await shelf.ready()).distinctLabels()]),
    ]
    const question = { title: 'Correct the label', field: 'Label', value: labelOf(row), action: 'Save' }
    this.#setLabel(row, await ask({ ...question, above, suggestions }))
  }

  async #teach(row: Row): Promise<void> {
    this.#setLabel(row, await teach(await shelf.ready(), nameOf(row), unpack(row.shape), labelOf(row)))
  }

  #setLabel(row: Row, label: string | null): void {
    if (label) this.batch.correct(row, label)
    this.requestUpdate()
  }
}
