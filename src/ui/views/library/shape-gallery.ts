import { grid } from '@lit-labs/virtualizer/layouts/grid.js'
import { virtualize } from '@lit-labs/virtualizer/virtualize.js'
import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { relabel, remove } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button } from '../../widgets/controls.ts'
import { count, whole } from '../../util/format.ts'
import { refocus } from '../../util/focus.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { View } from '../../widgets/view.ts'

const LAYOUT = grid({
  itemSize: { width: '136px', height: '152px' },
  gap: '8px',
  padding: '0px',
  flex: { preserve: 'height' },
})

/** About what two lines of a tile hold. */
const LONGEST_LABEL = 30

/** Labels of one family differ at their ends, so the middle gives way. */
function shortened(label: string): string {
  const letters = [...label]
  const half = LONGEST_LABEL / 2 - 2
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, half).join('')}… ${letters.slice(-half).join('')}` : label
}

const wrappable = (text: string) => text.split(/(?<=[_.])/).map((word) => html`${word}<wbr />`)

/** Every shape of the open library, label by label. Only the tiles on screen exist. */
@customElement('shape-gallery')
export class ShapeGallery extends View {
  @state() accessor search = ''
  @state() accessor selected: ReadonlySet<string> = new Set()
  #library: Library | null = null
  #revision: number | null = null
  #shown: string[] = []
  #lastClicked = 0

  constructor() {
    super()
    this.watch(shelf, () => this.#follow(shelf.current))
  }

  #follow(library: Library | null): void {
    if (library === this.#library && library?.revision === this.#revision) return
    if (library !== this.#library) this.search = ''
    this.#library = library
    this.#revision = library?.revision ?? null
    this.#filter()
  }

  #filter(): void {
    const words = this.search.toLowerCase().match(/\S+/g) ?? []
    this.#shown = []
    this.#library?.contents.groups.forEach((ids, label) => {
      const rest = words.filter((word) => !label.toLowerCase().includes(word))
      for (const id of ids) if (rest.every((word) => id.toLowerCase().includes(word))) this.#shown.push(id)
    })
    // Only what is shown stays selected, so that Remove never takes a shape that is out of sight.
    this.selected = new Set(this.selected.size > 0 ? this.#shown.filter((id) => this.selected.has(id)) : [])
  }

  /** The focus goes to the shape that takes the first one's place. */
  async #remove(library: Library): Promise<void> {
    const place = this.#shown.findIndex((id) => this.selected.has(id))
    await remove(library, [...this.selected])
    const next = this.#shown[place] ?? this.#shown.at(-1)
    await refocus(() =>
      library.size === 0
        ? document.querySelector<HTMLElement>('.library-tools button')
        : ([...this.querySelectorAll<HTMLElement>('.tile')].find(({ title }) => title === next) ??
          this.querySelector('input')),
    )
  }

  #toggle(index: number, isRange: boolean): void {
    const selected = new Set(this.selected)
    const range = this.#shown.slice(Math.min(index, this.#lastClicked), Math.max(index, this.#lastClicked) + 1)
    if (isRange) for (const id of range) selected.add(id)
    else if (!selected.delete(this.#shown[index])) selected.add(this.#shown[index])
    this.#lastClicked = index
    this.selected = selected
  }

  #tile(library: Library, id: string | undefined, index: number) {
    // Just after the list has shrunk, the virtualizer may still ask for its old range.
    if (id === undefined) return html``
    const label = library.contents.labels.get(id) ?? ''
    return html`<button
      class="tile"
      title=${id}
      aria-pressed=${this.selected.has(id)}
      @click=${(event: MouseEvent) => this.#toggle(index, event.shiftKey)}
    >
      ${thumbnail(library.contents.outlineFor(this, id))}
      <span class="label" title=${label}>${wrappable(shortened(label))}</span>
      <span class="small"><bdi>${id.split('/').at(-1)}</bdi></span>
    </button>`
  }

  override render() {
    const library = this.#library
    if (!library) return nothing
    const [items, selected] = [this.#shown, this.selected]
    const disabled = selected.size === 0 || !!shelf.progress
    const onInput = (event: Event) => {
      this.search = (event.target as HTMLInputElement).value
      this.#filter()
      if (this.getBoundingClientRect().top < 0) this.scrollIntoView()
    }
    return html`<div class="row gallery-tools">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search labels and names"
          .value=${this.search}
          @input=${onInput}
        />
        <span class="muted" role="status"
          >${selected.size > 0 ? `${whole(selected.size)} selected` : this.search && `${count(items.length, 'shape')} found`}</span
        >
        <span class="spacer"></span>
        ${
          selected.size > 0
            ? button('Select none', () => (this.selected = new Set()), { look: 'quiet' })
            : button('Select all', () => (this.selected = new Set(items)), {
                look: 'quiet',
                disabled: items.length === 0,
              })
        }
        ${button('Relabel', () => relabel(library, [...selected]), { icon: 'pen', look: 'quiet', disabled })}
        ${button('Remove', () => this.#remove(library), { icon: 'bin', look: 'quiet', disabled })}
      </div>
      <div role="group" aria-label="Shapes">
        ${virtualize({ items, layout: LAYOUT, renderItem: (id, index) => this.#tile(library, id, index) })}
      </div>`
  }
}
