import { html, nothing } from 'lit'
import { customElement } from 'lit/decorators.js'
import type { Outline } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, checkbox } from '../../widgets/controls.ts'
import { showDialog } from '../../widgets/dialog.ts'
import { choose, dropZone, folderButton } from '../../widgets/drop-zone.ts'
import { count, whole } from '../../util/format.ts'
import { matchSettings } from '../../widgets/match-settings.ts'
import { areLibraries, type PickedFile } from '../../io/pick-files.ts'
import { persistence } from '../../state/storage.ts'
import { fileList, leftoversReport } from '../../widgets/leftovers.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Picture } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { BatchTable } from './batch-table.ts'
import { Batch } from './batch.ts'
import { exportOutlines, exportResults } from './export.ts'
import { isDoubtful } from './source.ts'
import './batch.css'

@customElement('batch-view')
export default class BatchView extends View {
  readonly #batch = new Batch()
  readonly #table = new BatchTable(this.#batch)

  constructor() {
    super()
    const { table, task } = this.#batch
    for (const model of [table, task, shelf, workspace, persistence]) this.watch(model)
    addEventListener('beforeunload', (event) => table.isUnsaved && table.rows.length > 0 && event.preventDefault())
  }

  override receive = async (files: PickedFile[]): Promise<void> =>
    areLibraries(files) ? (await goTo('library')).receive!(files) : this.#batch.add(files)

  /** Gives each object in a picture a row of its own. */
  receiveObjects(name: string, shape: Outline, picture: Picture): Promise<void> {
    return this.#batch.addObjects(name, shape, picture)
  }

  override render() {
    const batch = this.#batch
    const { table, task } = batch
    const { rows, leftovers } = table
    const name = shelf.current?.info.name ?? ''
    const help = `Drop pictures, outline files, a folder or a zip file. Each is matched against “${name}”.`
    const isEmpty = rows.length + leftovers.failed.length + leftovers.skipped.length + leftovers.waiting.length === 0
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Batch</h2>
          <p class="muted">${this.#summary()}</p>
        </div>
        ${rows.length > 0 ? this.#exports() : nothing}
      </div>
      <div class="row">${matchSettings()}</div>
      ${task.isRunning ? task.render() : this.#unfinished()}
      ${leftoversReport({ ...leftovers, known: batch.intake.known }, (file) => batch.removeFailed(file))}
      ${table.isUnsaved && !isEmpty ? html`<p class="failures">The browser would not store this table. Export it before you leave.</p>` : nothing}
      ${isEmpty ? nothing : this.#tools()} ${rows.length > 0 ? this.#table : nothing}
      ${rows.length > 0 && !table.isUnsaved ? persistence.render() : nothing}
      ${rows.length > 0 || task.isRunning ? nothing : dropZone('Drop the shapes to classify', help, this.receive)}
    </div>`
  }

  #summary(): string {
    const { rows, leftovers } = this.#batch.table
    if (rows.length === 0) return 'Classify many files at once, and take away a spreadsheet.'
    const libraries = [...new Set(this.#batch.sources.map(({ libraryName }) => `“${libraryName}”`))].join(' and ')
    const { length } = leftovers.waiting
    const shapes = `${length > 0 ? `${whole(rows.length)} of ` : ''}${count(rows.length + length, 'shape')}`
    return `${shapes} classified against ${libraries}, ${whole(rows.filter(isDoubtful).length)} to check`
  }

  /** The list of waiting files is stored, so this outlasts a reload and shows in every tab. */
  #unfinished() {
    const batch = this.#batch
    const { task, table, intake } = batch
    const { waiting } = table.leftovers
    if (waiting.length === 0)
      return task.outcome === 'failed' ? nothing : task.renderUnfinished('The table is as it was.')
    const canResume = intake.atHand.length > 0
    const cause = task.outcome === 'interrupted' ? 'The library was closed, and ' : ''
    return html`<section class="failures unfinished" aria-label="Unfinished">
      <p role="status">
        <strong>Unfinished.</strong> ${cause}${count(waiting.length, 'shape')} ${waiting.length === 1 ? 'is' : 'are'}
        not classified yet.
        ${canResume ? nothing : 'Unless another tab is at work on them, add the same files again: those that are done are passed over.'}
      </p>
      ${fileList('Which', waiting, false, String)}
      <div class="row">
        ${canResume ? button('Continue', () => batch.resume(), { icon: 'play', look: 'primary' }) : nothing}
        ${button('Leave them out', () => batch.giveUpWaiting())}
      </div>
    </section>`
  }

  #exports() {
    const batch = this.#batch
    const disabled = batch.task.isRunning || batch.table.leftovers.waiting.length > 0
    return html`<div class="row">
      ${button('Export CSV', () => exportResults(batch, 'csv'), { icon: 'download', look: 'primary', disabled })}
      ${button('Export JSON', () => exportResults(batch, 'json'), { disabled })}
      ${button('Export outlines', () => exportOutlines(batch), { disabled })}
    </div>`
  }

  #tools() {
    const batch = this.#batch
    const crowded = batch.sources.filter(({ objects }) => objects.length > 0)
    const isSplit = crowded.every((source) => source.isSplit)
    return html`<div class="row">
      ${folderButton('Add a folder', this.receive, { icon: 'folder' })}
      ${button('Add files', () => choose('files', this.receive), { icon: 'picture' })}
      ${crowded.length > 0 ? checkbox('One row for each object', isSplit, (on) => batch.split((batch.intake.isSplit = on))) : nothing}
      <span class="spacer"></span>
      ${
        batch.isStale
          ? html`<span class="muted">The library or the settings have changed.</span>
              ${button('Classify again', () => batch.classifyAgain(), { icon: 'play' })}`
          : nothing
      }
      ${button('Clear', () => this.#clear(), { icon: 'clear', look: 'quiet', disabled: batch.task.isRunning })}
    </div>`
  }

  async #clear(): Promise<void> {
    const body = html`<p>Your corrections will be lost, unless you have exported them.</p>`
    const warning = { title: 'Clear the table?', body, action: 'Clear', isDangerous: true }
    const hasWork = this.#batch.table.rows.some(({ corrected, corrections }) => corrected || corrections)
    if (!hasWork || (await showDialog(warning))) await this.#batch.clear()
  }
}
