import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button } from '../../widgets/controls.ts'
import { choose, dropZone, folderButton } from '../../widgets/drop-zone.ts'
import { count } from '../../util/format.ts'
import { Task, progressCard } from '../../state/task.ts'
import { areLibraries, type PickedFile } from '../../io/pick-files.ts'
import type { Leftovers } from '../../io/read-files.ts'
import { persistence } from '../../state/storage.ts'
import { leftoversReport } from '../../widgets/leftovers.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { addFiles } from './add-files.ts'
import { check, type Check } from './check-report.ts'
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
  readonly #adding = new Task()
  readonly #checking = new Task()
  #shownId = ''

  constructor() {
    super()
    for (const model of [this.#adding, this.#checking, persistence]) this.watch(model)
    this.watch(shelf, () => {
      if (shelf.chosenId !== this.#shownId) this.#forgetLibrary()
      this.#shownId = shelf.chosenId
    })
    addEventListener('keydown', (event) => this.isConnected && shelf.current?.history.onKey(event))
  }

  /** Work that is still running stays, to say how it ended. */
  #forgetLibrary(): void {
    if (!this.#adding.isRunning) this.leftovers = { failed: [], skipped: [] }
    this.#adding.forget()
    this.#checking.forget()
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    if (areLibraries(files)) await importLibraries(files)
    else await addFiles(files, this.#adding, (leftovers) => (this.leftovers = leftovers))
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
      ${library && (library.size > 0 || library.history.next('undo') || library.history.next('redo')) ? this.#tools(library) : nothing}
      ${shelf.progress ? progressCard('Updating the library', shelf.progress) : this.#adding.render()}
      ${this.#adding.outcome === 'failed' ? nothing : this.#adding.renderUnfinished('Nothing was added.')}
      ${this.#checking.render()} ${this.#checking.renderUnfinished('There is no report.')}
      ${leftoversReport(this.leftovers)}
      ${this.check?.library === library ? html`<check-report .check=${this.check} .onClose=${() => (this.check = undefined)}></check-report>` : nothing}
      ${
        library?.size === 0 && !this.#adding.isRunning && !shelf.progress
          ? html`${dropZone('Drop your labelled examples', HELP, this.receive)}
              <p class="muted">Or <a href="#match">draw a shape</a> and press “Teach this”.</p>`
          : nothing
      }
      ${library?.size && (!library.info.url || library.revision) ? persistence.render() : nothing}
      <shape-gallery ?hidden=${!library?.size}></shape-gallery>
    </div>`
  }

  #tools(library: Library) {
    const verb = library.info.url ? 'New from' : 'Add'
    const runCheck = async () => {
      this.check = undefined
      this.check = await this.#checking.run('Checking', (options) => check(library, options))
    }
    const isBusy = this.#adding.isRunning || this.#checking.isRunning
    return html`<div class="row library-tools">
      ${folderButton(`${verb} a folder`, this.receive, { icon: 'folder' })}
      ${button(`${verb} files`, () => choose('files', this.receive), { icon: 'picture' })}
      ${button('Add a drawing', draw, { icon: 'pen' })} ${library.history.buttons('quiet', !!shelf.progress)}
      <span class="spacer"></span>
      ${button('Check my library', runCheck, { icon: 'check', look: 'primary', disabled: library.size < 2 || isBusy })}
    </div>`
  }
}
