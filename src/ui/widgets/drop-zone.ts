import { html, nothing } from 'lit'
import { button, type ButtonOptions } from './controls.ts'
import { icon } from './icon.ts'
import { canPickFolders, pickFiles, type PickedFile } from '../io/pick-files.ts'

type Receive = (files: PickedFile[]) => unknown

export async function choose(what: 'file' | 'files' | 'folder', receive: Receive): Promise<void> {
  const files = await pickFiles(what)
  if (files.length > 0) await receive(files)
}

/** Absent where the device may have no folder chooser. A zip file does the same there. */
export const folderButton = (text: string, receive: Receive, options?: ButtonOptions) =>
  canPickFolders() ? button(text, () => choose('folder', receive), options) : nothing

/** What an empty view shows. The shell catches a drop anywhere on the page and hands it to the view. */
export const dropZone = (title: string, help: string, receive: Receive) =>
  html`<section class="drop-zone">
    ${icon('folder')}
    <h2>${title}</h2>
    <p>${help}</p>
    <div class="row">
      ${folderButton('Choose a folder', receive, { look: 'primary' })}
      ${button('Choose files', () => choose('files', receive), canPickFolders() ? {} : { look: 'primary' })}
    </div>
    <p class="small">
      ${canPickFolders() ? '' : 'To bring a folder, compress it and choose the zip file.'} Nothing leaves this device.
    </p>
  </section>`
