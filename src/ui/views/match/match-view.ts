import { html } from 'lit'
import { customElement } from 'lit/decorators.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { backendInUse, backendSwitch } from '../../widgets/backend-switch.ts'
import { offerExample } from '../../state/examples.ts'
import { count, milliseconds } from '../../util/format.ts'
import { matchSettings } from '../../widgets/match-settings.ts'
import { attempt } from '../../state/notices.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Subject } from '../../state/workspace.ts'
import { answerPanel, matchList } from './answer-panel.ts'
import './drawing-panel.ts'
import { heatmapPanel } from './heatmap.ts'
import type { Answer } from './answer.ts'
import type { CameraMatch } from './camera-match.ts'
import { SheetMatch } from './sheet-match.ts'
import { openShapes } from '../../state/open-file.ts'
import './match.css'
import './drawing.css'
import './narrow.css'

const METHOD_NOTES = {
  cascade: 'Cascade is the more accurate. Switch to SKS to tune σ and the increment function.',
  sks: 'SKS is the vote alone, as Shetty’s thesis has it. σ is how loosely a point may fit.',
}

const timingOf = ({ ms }: Answer) => `${count(shelf.current?.size ?? 0, 'shape')} in ${milliseconds(Math.ceil(ms))}`

@customElement('match-view')
export default class MatchView extends View {
  readonly #sheet = new SheetMatch()
  /** Loaded when the camera is first asked for. */
  #camera: CameraMatch | undefined
  #generation = 0

  constructor() {
    super()
    this.watch(this.#sheet)
    this.watch(workspace, () => {
      // Whatever is put on the sheet takes the camera's place.
      if (this.#generation !== workspace.generation) this.#camera?.camera.stop()
      this.#generation = workspace.generation
      this.#sheet.refresh()
    })
    this.watch(shelf, () => {
      if (!this.#camera?.camera.isOn) attempt(offerExample)
      this.#sheet.refresh()
    })
  }

  override receive = openShapes

  readonly #startCamera = async (): Promise<void> => {
    const { CameraMatch } = await import('./camera-match.ts')
    this.#camera ??= new CameraMatch(this)
    if (this.isConnected && !this.#camera.camera.isOn) await this.#camera.start()
  }

  override render() {
    const live = this.#camera?.camera.isOn ? this.#camera : null
    const answers = live ?? this.#sheet
    const { answer } = answers
    const backend = answer?.backend ?? this.#sheet.backend
    const subject: Subject = live
      ? { origin: 'drawing', name: 'camera', shape: answer?.shape ?? null }
      : workspace.subject
    return html`
      <drawing-panel
        class="card"
        .answer=${answer}
        .live=${live}
        .onCamera=${this.#startCamera}
        .onPen=${(isDown: boolean) => this.#sheet.setPen(isDown)}
      ></drawing-panel>
      <div class="card results">${answerPanel(answers, subject, this.#sheet.isPenDown)}${matchList(answers)}</div>
      ${heatmapPanel(answer)}
      <section class="settings" aria-label="Settings">
        <div class="row">${matchSettings()}<span class="spacer"></span>${backendSwitch()}</div>
        <p class="status small">
          <span>${METHOD_NOTES[workspace.options.method]}</span>
          <span>${backend && backendInUse(backend)}</span>
          ${answer && html`<a href="#speed" class="number">${timingOf(answer)}</a>`}
          <a href="LICENSES.md">Licences</a>
        </p>
      </section>
    `
  }
}
