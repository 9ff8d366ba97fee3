import { html, nothing } from 'lit'
import { customElement } from 'lit/decorators.js'
import type { Outline } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, checkbox } from '../../widgets/controls.ts'
import { showDialog } from '../../widgets/dialog.ts'
import { choose, dropZone } from '../../widgets/drop-zone.ts'
import { count, whole } from '../../util/format.ts'
import { matchSettings } from '../../widgets/match-settings.ts'
import { areLibraries, type PickedFile } from '../../io/pick-files.ts'
import { leftoversReport } from '../../io/read-files.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Picture } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import './batch-table.ts'
import { Batch } from './batch.ts'
import { exportOutlines, exportResults } from './export.ts'
import { isDoubtful } from './source.ts'
import './batch.css'

@customElement('batch-view')
export default class BatchView extends View {
  readonly #batch = new Batch()

  constructor() {
    super()
    for (const model of [this.#batch, this.#batch.job, shelf, workspace]) this.watch(model)
    addEventListener('beforeunload', (event) => this.#batch.isUnsaved && event.preventDefault())
  }

  override receive = async (files: PickedFile[]): Promise<void> =>
    areLibraries(files) ? (await goTo('library')).receive!(files) : this.#batch.add(files)

  /** Gives each object in a picture a row of its own. */
  receiveObjects(name: string, shape: Outline, picture: Picture): Promise<void> {
    return this.#batch.addObjects(name, { shape, objects: picture.objects, picture }, picture.file)
  }

  override render() {
    const batch = this.#batch
    const { rows, job, leftovers } = batch
    const name = shelf.current?.info.name ?? ''
    const help = `Drop pictures, outline files, a folder or a zip file. Each is matched against “${name}”.`
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Batch</h2>
          <p class="muted">${this.#summary()}</p>
        </div>
        ${rows.length > 0 ? this.#exports() : nothing}
      </div>
      <div class="row">${matchSettings()}</div>
      ${job.render()} ${leftoversReport(leftovers)}
      ${batch.isUnsaved ? html`<p class="failures">The browser would not store this table. Export it before you leave.</p>` : nothing}
      ${rows.length + leftovers.failed.length + leftovers.skipped.length > 0 ? this.#tools() : nothing}
      ${rows.length > 0 ? html`<batch-table .batch=${batch} .rows=${rows}></batch-table>` : nothing}
      ${rows.length > 0 || job.isRunning ? nothing : dropZone('Drop the shapes to classify', help, this.receive)}
    </div>`
  }

  #summary(): string {
    const { rows, sources } = this.#batch
    if (rows.length === 0) return 'Classify many files at once, and take away a spreadsheet.'
    const libraries = [...new Set([...sources.values()].map(({ libraryName }) => `“${libraryName}”`))].join(' and ')
    return `${count(rows.length, 'shape')} classified against ${libraries}, ${whole(rows.filter(isDoubtful).length)} to check`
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
    const crowded = [...batch.sources.values()].filter(({ objects }) => objects.length > 0)
    const isSplit = crowded.every((source) => source.isSplit)
    return html`<div class="row">
      ${button('Add a folder', () => choose('folder', this.receive), { icon: 'folder' })}
      ${button('Add files', () => choose('files', this.receive), { icon: 'picture' })}
      ${crowded.length > 0 ? checkbox('One row for each object', isSplit, (on) => batch.split(on)) : nothing}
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
    const body = html`<p>Your corrections will be lost, unless you have exported them.</p>`
    const warning = { title: 'Clear the table?', body, action: 'Clear', isDangerous: true }
    const hasWork = this.#batch.rows.some(({ corrected, corrections }) => corrected || corrections)
    if (!hasWork || (await showDialog(warning))) this.#batch.clear()
  }
}
