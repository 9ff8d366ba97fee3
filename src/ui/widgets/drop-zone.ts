import { html } from 'lit'
import { button } from './controls.ts'
import { icon } from './icon.ts'
import { pickFiles, type PickedFile } from '../io/pick-files.ts'

type Receive = (files: PickedFile[]) => unknown

export async function choose(what: 'file' | 'files' | 'folder', receive: Receive): Promise<void> {
  const files = await pickFiles(what)
  if (files.length > 0) await receive(files)
}

/** What an empty view shows. The shell catches a drop anywhere on the page and hands it to the view. */
export const dropZone = (title: string, help: string, receive: Receive) =>
  html`<section class="drop-zone">
    ${icon('folder')}
    <h2>${title}</h2>
    <p>${help}</p>
    <div class="row">
      ${button('Choose a folder', () => choose('folder', receive), { look: 'primary' })}
      ${button('Choose files', () => choose('files', receive))}
    </div>
    <p class="small">Nothing leaves this device.</p>
  </section>`
