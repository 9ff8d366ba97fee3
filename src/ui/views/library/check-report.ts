import { html, nothing } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { guard } from 'lit/directives/guard.js'
import { repeat } from 'lit/directives/repeat.js'
import { checkLibrary, trustInWords, type Duplicate, type LibraryCheck, type Mislabel } from '../../../evaluate.ts'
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
const MOST_COPIES = 10

export interface Check extends LibraryCheck {
  library: Library
  revision: number | null
  /** The ids of shapes that are copies of one another. */
  copies: string[][]
}

/** Pairs that share a shape are one finding: with one of three copies removed, two are still there. */
function joined(duplicates: Duplicate[]): string[][] {
  const groups = new Map<string, string[]>()
  for (const { first, second } of duplicates) {
    const [kept, added] = [first, second].map(({ id }) => groups.get(id) ?? groups.set(id, [id]).get(id)!)
    if (kept === added) continue
    for (const id of added) groups.set(id, kept).get(id)!.push(id)
  }
  return [...new Set(groups.values())]
}

export async function check(library: Library, options: BatchOptions): Promise<Check> {
  const { matcher, revision } = library
  const report = await checkLibrary(matcher, { ...workspace.options, ...options })
  return { ...report, library, revision, copies: joined(report.duplicates) }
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
    const { library, revision, accuracy, size, singles, mislabels, copies } = this.check
    const { labels } = library.contents
    const doubts = mislabels.length === 1 ? ', but 1 looks' : `, but ${whole(mislabels.length)} look`
    const isMislabelled = ({ id, label }: Mislabel) => labels.get(id) === label
    const areSeveral = (ids: string[]) => ids.filter((id) => labels.has(id)).length > 1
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
      <div>
        <h3>How far to trust the confidence</h3>
        <p class="muted">${trustInWords(this.check).join(' ')}</p>
      </div>
      <div class="columns">
        ${this.#findings('Likely mislabels', mislabels, isMislabelled, this.#mislabel)}
        ${this.#findings('Duplicates', copies, areSeveral, this.#copies, 'set')}
      </div>
      ${copies.length > 0 ? html`<p class="small">Duplicates lie within 2% of one another. Different specimens of a plain shape can too: keep those.</p>` : nothing}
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

  /** Any of the copies may be the rightly labelled one, so the user chooses. */
  readonly #copies = (all: string[]) => {
    const { library } = this.check
    const ids = all.filter((id) => library.contents.labels.has(id))
    const labels = ids.map((id) => library.contents.labels.get(id))
    const clash = new Set(labels).size === 1 ? nothing : html`<span class="badge">labels differ</span>`
    const copy = (id: string, i: number) =>
      html`<div>
        ${this.#picture(id)}
        <p><strong>${labels[i]}</strong> ${i === 0 ? clash : nothing}<br /><span class="small">${id}</span></p>
        ${button('Remove', () => remove(library, [id]), { title: `Remove ${id}` })}
      </div>`
    const more = ids.length - MOST_COPIES
    return [
      ids.slice(0, MOST_COPIES).map(copy),
      more > 0 ? html`<p class="small">and ${whole(more)} more</p>` : nothing,
    ]
  }

  /** Findings leave the list as they are dealt with, and later ones take their place. */
  #findings<T>(
    title: string,
    all: T[],
    stands: (finding: T) => boolean,
    show: (finding: T) => unknown,
    unit = 'shape',
  ) {
    const left = all.filter(stands)
    const tally = `${left.length > MOST_LISTED ? `the first ${MOST_LISTED} of ` : ''}${count(left.length, unit)}`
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
  #place: { list: HTMLElement; target: Element; index: number } | undefined

  readonly #notePlace = ({ target, currentTarget }: FocusEvent) => {
    const [list, item] = [currentTarget as HTMLElement, (target as Element).closest('li')]
    this.#place = { list, target: target as Element, index: [...list.querySelectorAll('li')].indexOf(item!) }
  }

  /** On a phone it would open below the screen. */
  protected override firstUpdated(): void {
    this.querySelector('.heading')!.scrollIntoView({ block: 'nearest' })
  }

  protected override updated(): void {
    if (!this.#place || this.#place.target.isConnected) return
    const { list, index } = this.#place
    this.#place = undefined
    const items = [...list.querySelectorAll('li')]
    refocus(() => (items[index] ?? items.at(-1))?.querySelector('button') ?? list)
  }
}
