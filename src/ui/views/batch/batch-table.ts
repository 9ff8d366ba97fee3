import { html, nothing } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { repeat } from 'lit/directives/repeat.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { refocus } from '../../util/focus.ts'
import { button } from '../../widgets/controls.ts'
import { byName, whole } from '../../util/format.ts'
import { View } from '../../widgets/view.ts'
import { batchRow } from './batch-row.ts'
import type { Batch } from './batch.ts'
import { labelOf, nameOf, type Row } from './source.ts'

const PAGE_ROWS = 50

const score = ({ result }: Row) => result.matches[0]?.score ?? 0
/** An unknown shape is more doubtful than any label. */
const certainty = ({ result }: Row) => result.confidence - Number(result.label === null)

const COLUMNS = {
  File: (a: Row, b: Row) => byName(nameOf(a), nameOf(b)),
  Label: (a: Row, b: Row) => byName(labelOf(a), labelOf(b)),
  Confidence: (a: Row, b: Row) => certainty(a) - certainty(b),
  Nearest: (a: Row, b: Row) => score(a) - score(b),
}
type Column = keyof typeof COLUMNS

@customElement('batch-table')
export class BatchTable extends View {
  @property({ attribute: false }) accessor batch!: Batch
  @property({ attribute: false }) accessor rows: Row[] = []
  @state() accessor order = { column: 'Confidence' as Column, sign: 1 }
  @state() accessor page = 0

  constructor() {
    super()
    this.watch(shelf)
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
              ({ key, object }) => `${object} ${key}`,
              (row, i) => batchRow(this.batch, row, () => this.#remove(row, i)),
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
}
