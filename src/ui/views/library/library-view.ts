import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { undo } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button } from '../../widgets/controls.ts'
import { choose, dropZone } from '../../widgets/drop-zone.ts'
import { count } from '../../util/format.ts'
import { Task, progressCard } from '../../state/task.ts'
import { areLibraries, type PickedFile } from '../../io/pick-files.ts'
import { leftoversReport, type Leftovers } from '../../io/read-files.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { addFiles } from './add-files.ts'
import { check, checkReport, type Check } from './check-report.ts'
import { importLibraries, libraryActions } from './manage.ts'
import './shape-gallery.ts'
import './library.css'

const HELP = 'Give each label a folder of its own, or name the files like oak-1.jpg. A zip file will do too.'

async function draw(): Promise<void> {
  workspace.clear()
  await goTo('match')
}

@customElement('library-view')
export default class LibraryView extends View {
  @state() accessor leftovers: Leftovers = { failed: [], skipped: [] }
  @state() accessor check: Check | undefined
  readonly #job = new Task()
  #shownId = ''

  constructor() {
    super()
    this.watch(this.#job)
    this.watch(shelf, () => {
      if (shelf.chosenId !== this.#shownId && !this.#job.isRunning) this.leftovers = { failed: [], skipped: [] }
      this.#shownId = shelf.chosenId
    })
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    if (areLibraries(files)) await importLibraries(files)
    else await addFiles(files, this.#job, (this.leftovers = { failed: [], skipped: [] }))
  }

  override render() {
    const info = shelf.all.find(({ id }) => id === shelf.chosenId)
    const library = shelf.current?.revision === null ? null : shelf.current
    const labels = library?.contents.groups.size ?? 0
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>${info?.name ?? 'Library'}</h2>
          <p class="muted">
            ${library ? `${count(library.size, 'shape')}, ${count(labels, 'label')}` : (shelf.failure ?? 'Opening…')}
            ${info?.credits && html`· <a href=${info.credits} target="_blank">Credits</a>`}
          </p>
        </div>
        ${libraryActions(info)}
      </div>
      ${library && (library.size > 0 || library.undoable.length > 0) ? this.#tools(library) : nothing}
      ${shelf.progress ? progressCard('Updating the library', shelf.progress) : this.#job.render()}
      ${leftoversReport(this.leftovers)}
      ${this.check?.library === library ? checkReport(this.check, () => (this.check = undefined)) : nothing}
      ${
        library?.size === 0 && !this.#job.isRunning && !shelf.progress
          ? html`${dropZone('Drop your labelled examples', HELP, this.receive)}
              <p class="muted">Or <a href="#match">draw a shape</a> and press “Teach this”.</p>`
          : nothing
      }
      <shape-gallery ?hidden=${!library?.size}></shape-gallery>
    </div>`
  }

  #tools(library: Library) {
    const verb = library.info.url ? 'New from' : 'Add'
    const runCheck = async () => (this.check = await this.#job.run('Checking', (options) => check(library, options)))
    return html`<div class="row">
      ${button(`${verb} a folder`, () => choose('folder', this.receive), { icon: 'folder' })}
      ${button(`${verb} files`, () => choose('files', this.receive), { icon: 'picture' })}
      ${button('Add a drawing', draw, { icon: 'pen' })}
      ${button('Undo last change', () => undo(library), { icon: 'undo', look: 'quiet', disabled: library.undoable.length === 0 || !!shelf.progress })}
      <span class="spacer"></span>
      ${button('Check my library', runCheck, { icon: 'check', look: 'primary', disabled: library.size < 2 || this.#job.isRunning })}
    </div>`
  }
}
