import { html, svg } from 'lit'
import { customElement } from 'lit/decorators.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { drawingArea } from '../../pad/drawing-area.ts'
import { Pen, SHEET } from '../../pad/pen.ts'
import { button } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { nextExample } from '../../state/examples.ts'
import { freedomSettings } from '../../widgets/match-settings.ts'
import { attempt } from '../../state/notices.ts'
import { openFile } from '../../state/open-file.ts'
import { fitted, lookOf, pathData, pathsOf } from '../../util/outline-path.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Subject } from '../../state/workspace.ts'
import { answers } from './answers.ts'
import { methodCard } from './method-card.ts'
import { METHOD_NAMES, Portraits } from './portraits.ts'
import '../match/drawing.css'

const MARGIN = 0.1

/** A picture has its own coordinates, and the Match view's surface is wider than this one. */
const liesOnSheet = ({ origin, shape }: Subject): boolean =>
  !shape ||
  (origin !== 'file' &&
    pathsOf(shape)
      .flat(2)
      .every((value) => value >= 0 && value <= SHEET.width))

const showExample = async () => workspace.show(await nextExample(await shelf.ready()))

/** The current shape, and a card for each method. */
@customElement('lab-methods')
export class MethodsPart extends View {
  readonly #portraits = new Portraits()
  readonly #pen = new Pen({
    onStroke(stroke, isNew) {
      if (isNew && !liesOnSheet(workspace.subject)) workspace.clear()
      workspace.draw(stroke, isNew)
    },
    onLift: () => this.#refresh(),
    onTap: () => {},
  })

  constructor() {
    super()
    this.watch(this.#portraits)
    this.watch(workspace, () => this.#refresh())
    this.watch(shelf, () => {
      if (shelf.current && workspace.generation === 0) attempt(showExample)
      this.#refresh()
    })
    this.addController({ hostDisconnected: () => this.#portraits.stop() })
  }

  #refresh(): void {
    if (!this.#pen.isDown) this.#portraits.refresh()
  }

  override render() {
    const { shape } = workspace.subject
    const shown = this.#pen.isDown || liesOnSheet(workspace.subject) ? shape : fitted(shape!, SHEET.width, MARGIN)
    const open = () => choose('files', ([{ path, file }]) => openFile(path, file))
    return html`<section class="card specimen" aria-label="The shape">
        <div class="paper">
          ${drawingArea(this.#pen, SHEET, shown && svg`<path class="ink ${lookOf(shown)}" d=${pathData(shown)} />`)}
        </div>
        <div class="padded">
          <p class="small">${shape ? 'Draw over it, or drop a picture.' : 'Draw a shape here, or drop a picture.'}</p>
          <div class="row">
            ${button('Example', showExample)} ${button('Open', open)} ${button('Clear', () => workspace.clear())}
          </div>
          <div class="row">${freedomSettings()}</div>
        </div>
      </section>
      <div class="method-cards">
        ${answers(this.#portraits)} ${METHOD_NAMES.map((method) => methodCard(method, this.#portraits))}
      </div>`
  }
}
