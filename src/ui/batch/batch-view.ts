import { html, nothing } from 'lit'
import { customElement } from 'lit/decorators.js'
import type { Outline } from '../../index.ts'
import { shelf } from '../libraries/shelf.ts'
import { button, checkbox } from '../shared/controls.ts'
import { showDialog } from '../shared/dialog.ts'
import { choose, dropZone } from '../shared/drop-zone.ts'
import { count, whole } from '../shared/format.ts'
import { matchSettings } from '../shared/match-settings.ts'
import { areLibraries, type PickedFile } from '../shared/pick-files.ts'
import { leftoversReport } from '../shared/read-files.ts'
import { View } from '../shared/view.ts'
import { workspace, type Picture } from '../shared/workspace.ts'
import { goTo } from '../shell/views.ts'
import './batch-table.ts'
import { Batch, isDoubtful, sourceOf } from './batch.ts'
import { exportOutlines, exportResults } from './export.ts'
import './batch.css'

@customElement('batch-view')
export default class BatchView extends View {
  readonly #batch = new Batch()

  constructor() {
    super()
    for (const model of [this.#batch, this.#batch.job, shelf, workspace]) this.watch(model)
    addEventListener('beforeunload', (event) => this.#batch.hasUnsavedCorrections && event.preventDefault())
  }

  override receive = async (files: PickedFile[]): Promise<void> =>
    areLibraries(files) ? (await goTo('library')).receive!(files) : this.#batch.add(files)

  /** Gives each object in a picture a row of its own. */
  receiveObjects(name: string, shape: Outline, picture: Picture): Promise<void> {
    return this.#batch.classifyAgain(true, [
      sourceOf(name, async () => picture.file, { shape, objects: picture.objects, picture }),
    ])
  }

  override render() {
    const batch = this.#batch
    const { rows, job, leftovers } = batch
    const name = shelf.current?.info.name ?? ''
    const doubtful = rows.filter(isDoubtful).length
    const help = `Drop pictures, outline files, a folder or a zip file. Each is matched against “${name}”.`
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Batch</h2>
          <p class="muted">
            ${rows.length > 0 ? `${count(rows.length, 'shape')} classified against “${batch.libraryName}”, ${whole(doubtful)} doubtful` : 'Classify many files at once, and take away a spreadsheet.'}
          </p>
        </div>
        ${rows.length > 0 ? this.#exports() : nothing}
      </div>
      <div class="row">${matchSettings()}</div>
      ${job.render()} ${leftoversReport(leftovers)}
      ${rows.length > 0 ? html`${this.#tools()}<batch-table .batch=${batch} .rows=${rows}></batch-table>` : nothing}
      ${rows.length > 0 || job.isRunning ? nothing : dropZone('Drop the shapes to classify', help, this.receive)}
    </div>`
  }

  #exports() {
    const batch = this.#batch
    const disabled = batch.job.isRunning
    return html`<div class="row">
      ${button('Export CSV', () => exportResults(batch, 'csv'), { icon: 'download', look: 'primary', disabled })}
      ${button('Export JSON', () => exportResults(batch, 'json'), { disabled })}
      ${button('Export outlines', () => exportOutlines(batch), { disabled })}
    </div>`
  }

  #tools() {
    const batch = this.#batch
    const hasObjects = batch.sources.some(({ objects }) => objects.length > 0)
    return html`<div class="row">
      ${button('Add a folder', () => choose('folder', this.receive), { icon: 'folder' })}
      ${button('Add files', () => choose('files', this.receive), { icon: 'picture' })}
      ${hasObjects ? checkbox('One row for each object', batch.isSplit, (isSplit) => batch.classifyAgain(isSplit)) : nothing}
      <span class="spacer"></span>
      ${
        batch.isStale
          ? html`<span class="muted">The library or the settings have changed.</span>
              ${button('Classify again', () => batch.classifyAgain(), { icon: 'play' })}`
          : nothing
      }
      ${button('Clear', () => this.#clear(), { icon: 'clear', look: 'quiet', disabled: batch.job.isRunning })}
    </div>`
  }

  async #clear(): Promise<void> {
    const body = html`<p>Your corrections have not been exported, and will be lost.</p>`
    const warning = { title: 'Clear the table?', body, action: 'Clear', isDangerous: true }
    if (!this.#batch.hasUnsavedCorrections || (await showDialog(warning))) this.#batch.clear()
  }
}
