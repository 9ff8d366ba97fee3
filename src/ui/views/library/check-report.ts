import { html, nothing } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { guard } from 'lit/directives/guard.js'
import { repeat } from 'lit/directives/repeat.js'
import { checkLibrary, type Duplicate, type LibraryCheck, type Mislabel } from '../../../evaluate.ts'
import type { BatchOptions } from '../../../index.ts'
import { relabel, remove } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { workspace } from '../../state/workspace.ts'
import { refocus } from '../../util/focus.ts'
import { count, percent, whole } from '../../util/format.ts'
import { button } from '../../widgets/controls.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { View } from '../../widgets/view.ts'
import { confusionMatrix } from './confusion-matrix.ts'
import './check.css'

const MOST_LISTED = 50

export interface Check extends LibraryCheck {
  library: Library
  revision: number | null
}

export async function check(library: Library, options: BatchOptions): Promise<Check> {
  const { matcher, revision } = library
  return { ...(await checkLibrary(matcher, { ...workspace.options, ...options })), library, revision }
}

@customElement('check-report')
export class CheckReport extends View {
  @property({ attribute: false }) accessor check!: Check
  @property({ attribute: false }) accessor onClose!: () => void

  constructor() {
    super()
    this.watch(shelf)
  }

  override render() {
    const { library, revision, accuracy, size, singles, mislabels, duplicates } = this.check
    const { labels } = library.contents
    const doubts = mislabels.length === 1 ? ', but 1 looks' : `, but ${whole(mislabels.length)} look`
    const isMislabelled = ({ id, label }: Mislabel) => labels.get(id) === label
    const areBothThere = ({ first, second }: Duplicate) => labels.has(first.id) && labels.has(second.id)
    return html`<section class="card padded check" aria-label="Check">
      <div class="heading">
        <div>
          <h2>${percent(accuracy)} right${mislabels.length > 0 ? `${doubts} mislabelled` : ''}</h2>
          <p class="muted">
            Each shape was matched against all the others, and ${whole(Math.round(accuracy * size))} of ${whole(size)}
            found their own label.
            ${singles.length > 0 ? `That cannot happen for the ${count(singles.length, 'label')} with just one example.` : nothing}
            ${revision === library.revision ? nothing : html`<span class="badge">Changed since: check again</span>`}
          </p>
        </div>
        ${button('Close', this.onClose, { icon: 'clear', look: 'compact' })}
      </div>
      <div class="columns">
        ${this.#findings('Likely mislabels', mislabels, isMislabelled, this.#mislabel)}
        ${this.#findings('Duplicates', duplicates, areBothThere, this.#duplicate)}
      </div>
      ${guard([this.check], () => confusionMatrix(this.check))}
    </section>`
  }

  #picture(id: string) {
    return thumbnail(this.check.library.contents.outlineFor(this, id))
  }

  readonly #mislabel = ({ id, label, suggested, nearest }: Mislabel) =>
    html`<div>
      ${this.#picture(id)}${this.#picture(nearest)}
      <p>Labelled ${label}, but looks like <strong>${suggested}</strong><br /><span class="small">${id}</span></p>
      ${button('Relabel', () => relabel(this.check.library, [id], suggested))}
    </div>`

  /** Either copy may be the rightly labelled one, so the user chooses. */
  readonly #duplicate = ({ first, second }: Duplicate) => {
    const { library } = this.check
    const labels = [first, second].map(({ id }) => library.contents.labels.get(id))
    const clash = labels[0] === labels[1] ? nothing : html`<span class="badge">labels differ</span>`
    return [first, second].map(
      ({ id }, i) =>
        html`<div>
          ${this.#picture(id)}
          <p><strong>${labels[i]}</strong> ${i === 0 ? clash : nothing}<br /><span class="small">${id}</span></p>
          ${button('Remove', () => remove(library, [id]), { title: `Remove ${id}` })}
        </div>`,
    )
  }

  /** Findings leave the list as they are dealt with, and later ones take their place. */
  #findings<T>(title: string, all: T[], stands: (finding: T) => boolean, show: (finding: T) => unknown) {
    const left = all.filter(stands)
    const tally = left.length > MOST_LISTED ? `the first ${MOST_LISTED} of ${whole(left.length)}` : whole(left.length)
    return html`<div class="finding-list" tabindex="-1" role="group" aria-label=${title} @focusin=${this.#notePlace}>
      <h3>${title} ${left.length > 0 ? html`<span class="small">${tally}</span>` : nothing}</h3>
      ${left.length === 0 ? html`<p class="muted">${all.length === 0 ? 'None found.' : 'All dealt with.'}</p>` : nothing}
      <ul class="findings scrolls" ?hidden=${left.length === 0}>
        ${repeat(
          left.slice(0, MOST_LISTED),
          (finding) => finding,
          (finding) => html`<li>${show(finding)}</li>`,
        )}
      </ul>
    </div>`
  }

  /** Where the focus last was among the findings. */
  #place: { list: HTMLElement; item: Element | null; index: number } | undefined

  readonly #notePlace = ({ target, currentTarget }: FocusEvent) => {
    const [list, item] = [currentTarget as HTMLElement, (target as Element).closest('li')]
    this.#place = { list, item, index: [...list.querySelectorAll('li')].indexOf(item!) }
  }

  protected override updated(): void {
    if (!this.#place?.item || this.#place.item.isConnected) return
    const { list, index } = this.#place
    this.#place = undefined
    const items = [...list.querySelectorAll('li')]
    refocus(() => (items[index] ?? items.at(-1))?.querySelector('button') ?? list)
  }
}
