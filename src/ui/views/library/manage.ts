import { html } from 'lit'
import type { LibraryInfo } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { blobOf } from '../../io/blob-of.ts'
import { button } from '../../widgets/controls.ts'
import { ask, showDialog } from '../../widgets/dialog.ts'
import { download } from '../../io/download.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { messageOf } from '../../util/format.ts'
import { notices } from '../../state/notices.ts'
import type { PickedFile } from '../../io/pick-files.ts'

async function create(): Promise<void> {
  const name = await ask({ title: 'New library', field: 'Name', action: 'Create' })
  if (name) await shelf.create(name)
}

export async function importLibraries(files: PickedFile[]): Promise<void> {
  for (const { path, file } of files) {
    notices.show({ text: `Importing ${path}…` })
    await shelf.create(path.replace(/(.)\.shapevote$/i, '$1'), file).catch((error) => {
      throw new Error(`${path}: ${messageOf(error)}`, { cause: error })
    })
    notices.show({ text: `Imported ${path}.` })
  }
}

async function exportLibrary(): Promise<void> {
  const { info, matcher } = await shelf.ready()
  download(`${info.name}.shapevote`, await blobOf(await matcher.save()))
}

async function rename({ id, name }: LibraryInfo): Promise<void> {
  const newName = await ask({ title: 'Rename library', field: 'Name', value: name, action: 'Rename' })
  if (newName) await shelf.rename(id, newName)
}

async function discard(info: LibraryInfo, action: string): Promise<void> {
  const lost = info.url ? 'Everything that you taught or changed in it' : 'Every shape in it'
  const body = html`<p>${lost} will be lost. This cannot be undone; export it first to keep a copy.</p>`
  if (await showDialog({ title: `${action} “${info.name}”?`, body, action, isDangerous: true }))
    await shelf.delete(info)
}

/** What can be done to a library as a whole. */
export function libraryActions(info: LibraryInfo | undefined) {
  const action = info?.url ? 'Reset' : 'Delete'
  return html`<div class="row">
    ${!info || info.url ? '' : button('Rename', () => rename(info), { icon: 'pen', look: 'compact' })}
    ${info && button(action, () => discard(info, action), { icon: 'bin', look: 'compact' })}
    ${button('Export', exportLibrary, { icon: 'download', look: 'compact', disabled: !shelf.current })}
    ${button('Import', () => choose('file', importLibraries), { icon: 'upload', look: 'compact' })}
    ${button('New library', create, { icon: 'plus' })}
  </div>`
}
