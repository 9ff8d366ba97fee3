import { html, nothing } from 'lit'
import { download } from '../../io/download.ts'
import { showExample } from '../../state/examples.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { notices } from '../../state/notices.ts'
import { openShapes } from '../../state/open-file.ts'
import { workspace } from '../../state/workspace.ts'
import { button } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import type { CameraMatch } from './camera-match.ts'

async function tidy(): Promise<void> {
  const { subject, options } = workspace
  const [{ matcher, info }, { tidyDrawing }] = await Promise.all([shelf.ready(), import('../../pad/tidy-drawing.ts')])
  const tidied = await tidyDrawing(matcher, subject.shape!, { ...options, size: false })
  if (subject !== workspace.subject) return
  if (!tidied) return notices.show({ text: `Nothing in “${info.name}” is like this drawing, so it stays as it is.` })
  workspace.show({ origin: 'drawing', name: 'drawing', shape: { strokes: tidied.strokes }, svg: tidied.svg }, 'tidying')
}

/** The row above the sheet. */
export function sheetTools(startCamera: () => Promise<void>, isLive: boolean) {
  const { origin, shape, svg } = workspace.subject
  const canTidy = !isLive && origin !== 'file' && shape && !svg
  return html`<div class="row strip tools">
    <span class="history">${workspace.history.buttons('compact')}</span>
    ${button('Clear', () => workspace.clear(), { icon: 'clear', look: 'quiet', disabled: isLive })}
    ${button('Tidy', tidy, { icon: 'tidy', look: 'quiet', disabled: !canTidy, title: 'Replace the drawing with its best match, laid over it' })}
    <span class="spacer"></span>
    ${button('Example', showExample, { icon: 'example', look: 'compact', repeats: true, title: 'Show an example' })}
    ${button('Camera', startCamera, { icon: 'camera', look: 'compact', title: 'Match what the camera sees' })}
    ${button('Open pictures', () => choose('files', openShapes), { icon: 'picture', look: 'compact', title: 'Open pictures or files of outlines' })}
  </div>`
}

async function copy(svg: string): Promise<void> {
  await Promise.resolve()
    .then(() => navigator.clipboard.writeText(svg))
    .catch(() => Promise.reject(new Error('The browser would not copy it. Press Save SVG instead.')))
  notices.show({ text: 'Copied the SVG.' })
}

/** What can be done with what the sheet shows. These lie over its corner, so that they move nothing as they come. */
export function sheetActions(live: CameraMatch | null) {
  const { svg } = workspace.subject
  if (live) {
    return html`<div class="row actions">
      ${button('Take photo', () => live.takePhoto(), { look: 'primary', disabled: !live.camera.framesPerSecond })}
      ${button('Stop camera', () => live.camera.stop())}
    </div>`
  }
  if (!svg) return nothing
  return html`<div class="row actions">
    ${button('Copy SVG', () => copy(svg), { icon: 'copy' })}
    ${button('Save SVG', () => download('drawing.svg', svg), { icon: 'download' })}
  </div>`
}
