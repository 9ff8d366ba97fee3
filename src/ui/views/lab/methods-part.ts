import { html, svg } from 'lit'
import { customElement } from 'lit/decorators.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { drawingArea } from '../../pad/drawing-area.ts'
import { SHEET } from '../../pad/pen.ts'
import { button } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { offerExample, showExample } from '../../state/examples.ts'
import { freedomSettings } from '../../widgets/match-settings.ts'
import { attempt } from '../../state/notices.ts'
import { openShapes } from '../../state/open-file.ts'
import { fitted, lookOf, pathData } from '../../util/outline-path.ts'
import { Sketcher } from '../../widgets/sketcher.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { answers } from './answers.ts'
import { methodCard } from './method-card.ts'
import { METHOD_NAMES, Portraits } from './portraits.ts'

const MARGIN = 0.1

/** The current shape, and a card for each method. */
@customElement('lab-methods')
export class MethodsPart extends View {
  readonly #portraits = new Portraits()
  readonly #sketcher = new Sketcher(this, { onLift: () => this.#refresh() })

  constructor() {
    super()
    this.watch(this.#portraits)
    this.watch(workspace.history)
    this.watch(workspace, () => this.#refresh())
    this.watch(shelf, () => {
      attempt(offerExample)
      this.#refresh()
    })
    this.addController({ hostDisconnected: () => this.#portraits.stop() })
  }

  #refresh(): void {
    if (!this.#sketcher.pen.isDown) this.#portraits.refresh()
  }

  override render() {
    const { origin, shape } = workspace.subject
    // A picture has its own coordinates.
    const shown = origin === 'file' ? fitted(shape!, SHEET.width, MARGIN) : shape
    const { pen, box, isGuarded } = this.#sketcher
    return html`<section class="card specimen" aria-label="The shape">
        <div class="paper ${isGuarded ? 'guarded' : ''}">
          ${drawingArea(pen, box, shown && svg`<path class="ink ${lookOf(shown)}" d=${pathData(shown)} />`)}
        </div>
        <div class="padded">
          <p class="small">
            ${isGuarded ? 'Clear it to draw' : shape ? 'Draw over it' : 'Draw a shape here'}, or drop a picture.
          </p>
          <div class="row">
            ${button('Example', showExample, { repeats: true })} ${button('Open', () => choose('files', openShapes))}
            ${button('Clear', () => workspace.clear())}
          </div>
          <div class="row">${workspace.history.buttons('compact')}</div>
          <div class="row">${freedomSettings()}</div>
        </div>
      </section>
      <div class="method-cards">
        ${answers(this.#portraits)} ${METHOD_NAMES.map((method) => methodCard(method, this.#portraits))}
      </div>`
  }
}
