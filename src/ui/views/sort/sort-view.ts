import { html, nothing } from 'lit'
import { customElement, query, state } from 'lit/decorators.js'
import type { BatchOptions } from '../../../index.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { attempt } from '../../state/notices.ts'
import { persistence } from '../../state/storage.ts'
import { Task } from '../../state/task.ts'
import { count } from '../../util/format.ts'
import { oneAtATime } from '../../util/one-at-a-time.ts'
import { button, checkbox, segmented } from '../../widgets/controls.ts'
import { showDialog } from '../../widgets/dialog.ts'
import { dropZone } from '../../widgets/drop-zone.ts'
import { fileList, leftoversReport } from '../../widgets/leftovers.ts'
import { View } from '../../widgets/view.ts'
import { fromFiles, fromLibrary, type Collection } from './collection.ts'
import { draftList } from './draft-list.ts'
import { drafts, type Draft } from './drafts.ts'
import { duplicateList, labelList, pileList, selectionBar } from './piles.ts'
import './shape-map.ts'
import type { ShapeMap } from './shape-map.ts'
import { labelOf, Sorting, titleOf, type Item } from './sorting.ts'
import { exportFrom, makeLibrary } from './take-away.ts'
import './sort.css'

const HELP =
  'Pictures or outline files, with no need for labels. Each shape is laid out near its likes, in groups that you can name.'
/** Hues this many degrees apart never repeat, and each differs from the last few. */
const GOLDEN_ANGLE = 137.508

@customElement('sort-view')
export default class SortView extends View {
  @state() accessor sorting: Sorting | undefined
  @state() accessor collection: Collection | undefined
  @state() accessor colouring: 'group' | 'label' = 'group'
  @state() accessor tool: 'move' | 'lasso' = 'move'
  @state() accessor eachObject = false
  @query('shape-map') accessor map!: ShapeMap
  readonly #task = new Task()
  readonly #colours = new Map<string, string>()
  #picked: PickedFile[] = []
  #wantedGroups = 0

  constructor() {
    super()
    this.watch(this.#task)
    this.watch(shelf)
    this.watch(persistence)
    // Not `watch`: the names must be up to date while another view shows, too.
    drafts.subscribe(() => {
      this.sorting?.followDraft()
      this.requestUpdate()
    })
    addEventListener('keydown', (event) => this.isConnected && this.sorting?.history.onKey(event))
    addEventListener('beforeunload', (event) => this.sorting?.isUnsaved && event.preventDefault())
  }

  override receive = (files: PickedFile[], eachObject = false): Promise<void> =>
    this.#open(async (options) => {
      const collection = await fromFiles(files, eachObject, options)
      this.#picked = files
      this.eachObject = eachObject
      return collection
    })

  async #mayClose(): Promise<boolean> {
    await this.sorting?.stored()
    const body = html`<p>The browser would not store the names that you gave, so they will be lost.</p>`
    return (
      !this.sorting?.isUnsaved ||
      !!(await showDialog({ title: 'Leave these names?', body, action: 'Leave them', isDangerous: true }))
    )
  }

  #close(): void {
    this.collection?.matcher.dispose()
    this.sorting = this.collection = undefined
    this.#colours.clear()
  }

  async #open(collect: (options: Required<BatchOptions>) => Promise<Collection>, draft?: Draft): Promise<void> {
    if (!(await this.#mayClose())) return
    const collection = await this.#task.run('Reading the shapes', collect)
    if (!collection) return
    const isEmpty = collection.matcher.size === 0
    // A slip of a drop must not close what is being sorted.
    if (isEmpty && this.sorting) await collection.matcher.dispose()
    else {
      this.#close()
      this.collection = collection
    }
    if (isEmpty) throw new Error('None of these files holds a shape.')
    const sorting = await this.#task.run('Sorting', (options) => Sorting.of(collection, options, draft))
    if (!sorting || this.collection !== collection) return
    const complete = oneAtATime(() =>
      sorting.complete().catch((error) => (this.sorting === sorting ? Promise.reject(error) : undefined)),
    )
    sorting.history.subscribe(() => this.requestUpdate())
    sorting.subscribe(() => {
      this.requestUpdate()
      attempt(complete)
    })
    this.sorting = sorting
    this.#wantedGroups = sorting.groups
    await complete()
  }

  /** Quick changes add up, and only the latest is worked out. */
  readonly #regroup = oneAtATime(async () => {
    const { sorting } = this
    if (!sorting || sorting.groups === this.#wantedGroups) return
    const wanted = this.#wantedGroups
    await this.#task.run('Regrouping', (options) => sorting.regroup(wanted, options))
    if (wanted === this.#wantedGroups) this.#wantedGroups = sorting.groups
  })

  readonly #colourOf = (text: string): string => {
    const { size } = this.#colours
    if (!this.#colours.has(text))
      this.#colours.set(text, `oklch(${size % 2 ? 68 : 57}% 0.15 ${(200 + size * GOLDEN_ANGLE) % 360})`)
    return this.#colours.get(text)!
  }

  override render() {
    const { sorting, collection } = this
    if (sorting) return this.#sorted(sorting)
    const library = shelf.current
    const sortLibrary = () =>
      this.#open(async () => fromLibrary(library!.info.name, await (await shelf.ready()).matcher.save()))
    const resume = (draft: Draft) => this.#open(() => drafts.collectionOf(draft), draft)
    return html`<div class="document">
      ${this.#task.render()} ${collection && leftoversReport(collection.leftovers)}
      ${this.#task.isRunning ? nothing : draftList(resume)}
      ${this.#task.isRunning ? nothing : dropZone('Drop shapes to sort', HELP, (files) => this.receive(files))}
      ${library?.size && !this.#task.isRunning ? html`<div class="row centred">${button(`Sort the library “${library.info.name}”`, sortLibrary)}</div>` : nothing}
    </div>`
  }

  #sorted(sorting: Sorting) {
    const { name, leftovers, crowded, doubts } = sorting.collection
    const show = (items: Item[]) => {
      sorting.select(items)
      this.map.show(items)
      this.map.scrollIntoView({ block: 'nearest' })
    }
    // The list's order hands out the colours, so that neighbours in it differ.
    const list = (this.colouring === 'group' ? pileList : labelList)(sorting, this.#colourOf, show)
    const colourOf = (item: Item) => this.#colourOf(this.colouring === 'group' ? titleOf(item) : labelOf(item))
    const eachObject = `Sort every object: ${count(crowded, 'picture')} held several`
    const disabled = this.#task.isRunning
    return html`<div class="sorted">
      <div class="heading">
        <div>
          <h2>${name}</h2>
          <p class="muted">${count(sorting.items.length, 'shape')} in ${count(sorting.piles.length, 'group')}</p>
        </div>
        <div class="row">
          ${sorting.history.buttons('compact')}
          ${button('Close', async () => (await this.#mayClose()) && this.#close(), { icon: 'clear', look: 'compact', disabled })}
          ${button('Export', () => exportFrom(sorting, this.#task), { icon: 'download', look: 'compact', disabled })}
          ${button('Make a library', () => makeLibrary(sorting, this.#task), { look: 'primary', disabled })}
        </div>
      </div>
      <div class="row tools">
        ${this.#stepper(sorting)}
        ${segmented('Colour by', { group: 'Group', label: 'Label' }, this.colouring, (choice) => (this.colouring = choice))}
        ${segmented('Drag to', { move: 'Move', lasso: 'Lasso' }, this.tool, (choice) => (this.tool = choice))}
        ${crowded > 0 ? checkbox(eachObject, this.eachObject, (isOn) => this.receive(this.#picked, isOn)) : nothing}
      </div>
      <div class="scene card">
        <shape-map .sorting=${sorting} .colourOf=${colourOf} .isLassoing=${this.tool === 'lasso'}></shape-map>
        ${this.#task.render()} ${selectionBar(sorting)}
      </div>
      <aside class="card" aria-label="Groups and duplicates">
        ${sorting.isRefused ? html`<p class="failures">The browser would not store your names. Make a library or export before you leave.</p>` : nothing}
        ${leftoversReport(leftovers)}
        ${fileList(`${count(doubts.size, 'outline')} worth a look`, [...doubts], false, ([id, doubt]) => `${id}: ${doubt}`)}
        ${duplicateList(sorting, show)} ${list}
      </aside>
    </div>`
  }

  #stepper({ items, proposed }: Sorting) {
    const wanted = this.#wantedGroups
    const ask = (groups: number) => {
      this.#wantedGroups = Math.max(1, Math.min(items.length, Math.round(groups) || proposed))
      this.requestUpdate()
      return this.#regroup()
    }
    return html`<div class="field">
      ${button('Fewer', () => ask(this.#wantedGroups - 1), { repeats: true, disabled: wanted === 1 })}
      <input
        type="number"
        aria-label="Number of groups"
        title="Proposed: ${proposed}"
        min="1"
        max=${items.length}
        .value=${String(wanted)}
        @change=${(event: Event) => attempt(() => ask((event.target as HTMLInputElement).valueAsNumber))}
      />
      ${button('More', () => ask(this.#wantedGroups + 1), { repeats: true, disabled: wanted === items.length })}
    </div>`
  }
}
