import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { backendInUse, backendSwitch } from '../../widgets/backend-switch.ts'
import { nextExample } from '../../state/examples.ts'
import { count, milliseconds } from '../../util/format.ts'
import { matchSettings } from '../../widgets/match-settings.ts'
import { attempt } from '../../state/notices.ts'
import { areLibraries, type PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { answerPanel, matchList } from './answer-panel.ts'
import './drawing-panel.ts'
import { heatmapPanel } from './heatmap.ts'
import { LiveMatch, type Answer } from './live-match.ts'
import { openFile } from '../../state/open-file.ts'
import './match.css'
import './drawing.css'

const METHOD_NOTES = {
  cascade: 'Cascade is the more accurate. Switch to SKS to tune σ and the increment function.',
  sks: 'SKS is the vote alone, as Shetty’s thesis has it. σ is how loosely a point may fit.',
}

const timingOf = ({ ms }: Answer) => `${count(shelf.current?.size ?? 0, 'shape')} in ${milliseconds(Math.ceil(ms))}`

@customElement('match-view')
export default class MatchView extends View {
  @state() accessor isDrawing = false
  readonly #live = new LiveMatch()
  #exampleFor = ''

  constructor() {
    super()
    this.watch(this.#live)
    this.watch(workspace, () => this.#live.refresh())
    this.watch(shelf, () => {
      attempt(() => this.#offerExample())
      this.#live.refresh()
    })
    addEventListener('keydown', (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === 'z' && !document.querySelector('dialog')
      if (isUndo && this.isConnected) workspace.undo()
    })
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    const [{ path, file }] = files
    if (areLibraries(files)) await (await goTo('library')).receive!(files)
    else if (files.length > 1 || /\.zip$/i.test(path)) await (await goTo('batch')).receive!(files)
    else await openFile(path, file)
  }

  /** Until the user has a shape of their own, each library opens with an example that suits it. */
  async #offerExample(): Promise<void> {
    const library = shelf.current
    const isUntouched = () => workspace.generation === 0 || workspace.subject.origin === 'example'
    if (!library?.size || library.info.id === this.#exampleFor || !isUntouched()) return
    this.#exampleFor = library.info.id
    const example = await nextExample(library)
    if (isUntouched()) workspace.show(example)
  }

  override render() {
    const { answer, backend } = this.#live
    return html`
      <drawing-panel
        class="card"
        .answer=${answer}
        .onFiles=${this.receive}
        .onPen=${(isDown: boolean) => this.#live.setPen((this.isDrawing = isDown))}
      ></drawing-panel>
      <div class="card results">${answerPanel(this.#live, this.isDrawing)}${matchList(this.#live)}</div>
      ${heatmapPanel(answer)}
      <section class="settings" aria-label="Settings">
        <div class="row">${matchSettings()}<span class="spacer"></span>${backendSwitch()}</div>
        <p class="row small">
          <span>${METHOD_NOTES[workspace.options.method]}</span>
          <span class="spacer"></span>
          <span
            >${backend && backendInUse(backend)}
            ${answer && html`<a href="#speed" class="number">${timingOf(answer)}</a>`}</span
          >
        </p>
      </section>
    `
  }
}
