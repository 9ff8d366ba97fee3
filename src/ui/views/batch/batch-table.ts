import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { repeat } from 'lit/directives/repeat.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { refocus } from '../../util/focus.ts'
import { whole } from '../../util/format.ts'
import { button, segmented } from '../../widgets/controls.ts'
import { View } from '../../widgets/view.ts'
import type { Batch } from './batch.ts'
import { matchColumns, measureColumns, type Column } from './columns.ts'
import { scaleButtons } from './scale.ts'
import { isDoubtful, type Row } from './source.ts'
import { accept, correct, lessonOf, revert, teachRow } from './verdicts.ts'

const PAGE_ROWS = 50
const SHOWINGS = { matches: 'Matches', measures: 'Measures' }

/** One button, so that it keeps the focus as it turns from Accept to Revert. */
function verdictButton(batch: Batch, row: Row) {
  if (row.corrected || lessonOf(row, shelf.current))
    return button('Revert', () => revert(batch, row), { icon: 'undo', look: 'quiet' })
  return isDoubtful(row) ? button('Accept', () => accept(batch, row), { icon: 'check', look: 'quiet' }) : nothing
}

const labelButtons = (batch: Batch, row: Row) =>
  html`${verdictButton(batch, row)} ${button('Correct', () => correct(batch, row), { icon: 'pen', look: 'quiet' })}
  ${button('Teach this', () => teachRow(batch, row), { icon: 'plus', look: 'quiet' })}`

@customElement('batch-table')
export class BatchTable extends View {
  readonly batch: Batch
  @state() accessor order = { column: 'Confidence', sign: 1 }
  @state() accessor page = 0
  /** Undefined while the matches are shown. */
  @state() accessor measures: Column[] | undefined

  constructor(batch: Batch) {
    super()
    this.batch = batch
    for (const model of [shelf, batch.table]) this.watch(model)
  }

  async #show(showing: keyof typeof SHOWINGS): Promise<void> {
    this.batch.isMeasuring = true
    this.measures = showing === 'measures' ? measureColumns(this.batch, await import('./measures.ts')) : undefined
  }

  /** The focus goes to the row that takes its place. */
  async #remove(row: Row, place: number): Promise<void> {
    await this.batch.remove(row)
    await refocus(() => {
      const buttons = [...document.querySelectorAll<HTMLElement>('batch-table .remove button')]
      return buttons[place] ?? buttons.at(-1) ?? document.querySelector('batch-view .drop-zone button')
    })
  }

  override render() {
    const { rows } = this.batch.table
    const columns = this.measures ?? matchColumns(this.batch)
    const sorting = columns.find(({ name }) => name === this.order.column) ?? columns[0]
    const page = Math.min(this.page, Math.ceil(rows.length / PAGE_ROWS) - 1)
    const first = page * PAGE_ROWS
    const shown = rows.toSorted((a, b) => this.order.sign * sorting.compare(a, b)).slice(first, first + PAGE_ROWS)
    const turn = (by: number) => () => {
      this.page = page + by
      this.scrollIntoView()
    }
    const showing = this.measures ? 'measures' : 'matches'
    return html`<div class="row">
        ${segmented('Show', SHOWINGS, showing, (choice) => this.#show(choice))}
        ${this.measures && scaleButtons(this.batch)}
      </div>
      <div class="card scrolls">
        <table aria-label="Results" class="of-${showing}">
          <thead>
            <tr>
              ${columns.map((column) => this.#heading(column, column === sorting))}
              <th><span class="unseen">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            ${repeat(
              shown,
              ({ key, object }) => `${object} ${key}`,
              (row, place) => this.#row(columns, row, place),
            )}
          </tbody>
        </table>
      </div>
      <div class="row end" ?hidden=${rows.length <= PAGE_ROWS}>
        <span class="muted number">${whole(first + 1)} to ${whole(first + shown.length)} of ${whole(rows.length)}</span>
        ${button('Previous', turn(-1), { disabled: page === 0, repeats: true })}
        ${button('Next', turn(1), { disabled: first + PAGE_ROWS >= rows.length, repeats: true })}
      </div>`
  }

  #row(columns: Column[], row: Row, place: number) {
    const remove = button('Remove', () => this.#remove(row, place), {
      icon: 'bin',
      look: 'quiet',
      title: 'Remove this row',
    })
    return html`<tr>
      ${columns.map(({ cell, isNumber }) => html`<td class=${isNumber ? 'number figure' : nothing}>${cell(row)}</td>`)}
      <td class="row-actions">
        ${this.measures ? nothing : labelButtons(this.batch, row)} <span class="remove">${remove}</span>
      </td>
    </tr>`
  }

  #heading({ name, isNumber, prepare }: Column, isSorted: boolean) {
    const { sign } = this.order
    const sort = async () => {
      if (prepare && !(await prepare())) return
      this.order = { column: name, sign: isSorted ? -sign : 1 }
      this.page = 0
    }
    return html`<th
      class=${isNumber ? 'figure' : nothing}
      aria-sort=${!isSorted ? nothing : sign > 0 ? 'ascending' : 'descending'}
    >
      ${button(name, sort, { look: 'quiet', repeats: true })}
    </th>`
  }
}
