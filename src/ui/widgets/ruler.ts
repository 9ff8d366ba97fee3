import { html, nothing, svg } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import type { Point } from '../../index.ts'
import { pixelsOf } from '../../inspect.ts'
import { shelf } from '../state/libraries/shelf.ts'
import { viewBox, type Box } from '../util/outline-path.ts'
import { button } from './controls.ts'
import { showDialog } from './dialog.ts'
import { Preview } from './preview.ts'
import { View } from './view.ts'
import './ruler.css'

const MM_AN_INCH = 25.4

interface Question {
  /** One with a ruler in it, to drag a line along. */
  picture?: Blob
  /** The resolution that a picture's file states, which is offered. */
  stated?: number
  current?: number
}

/** Asks for the scale, in pixels a millimetre. Resolves with undefined for no scale, and null if the user backs out. */
export async function askScale({ picture, stated, current }: Question): Promise<number | undefined | null> {
  const pixels = picture && (await pixelsOf((await shelf.ready()).matcher, picture))
  const shown = pixels ? { ...pixels.bounds, file: picture } : undefined
  const body = html`<scale-ruler .picture=${shown} .stated=${stated} .perMm=${current}></scale-ruler>`
  const form = await showDialog({ title: 'Set the scale', body, action: 'Use this scale' })
  return form && (Number(new FormData(form).get('perMm')) || undefined)
}

@customElement('scale-ruler')
class ScaleRuler extends View {
  @property({ attribute: false }) accessor picture: (Box & { file: Blob }) | undefined
  @property({ attribute: false }) accessor stated: number | undefined
  @property({ attribute: false }) accessor perMm: number | undefined
  @state() accessor line: Point[] = []
  @state() accessor millimetres = 10
  readonly #preview = new Preview(this)
  /** The end of the line that is being dragged. */
  #end = 1

  override render() {
    const { picture, stated } = this
    const number = (event: Event) => (event.target as HTMLInputElement).valueAsNumber
    const setLength = (event: Event) => {
      this.millimetres = number(event)
      this.#measure()
    }
    return html`${
        picture
          ? html`<p class="muted">
                Drag a line along a ruler, or along anything of known length. Its ends can be moved.
              </p>
              ${this.#stage(picture)}
              <label class="field">
                The line is <input type="number" min="0" step="any" value="10" @input=${setLength} /> mm long
              </label>`
          : nothing
      }
      <div class="row">
        <label class="field">
          Pixels a millimetre
          <input
            name="perMm"
            type="number"
            min="0.000001"
            max="1000000000"
            step="any"
            placeholder="no scale"
            .value=${String(this.perMm ?? '')}
            @change=${(event: Event) => (this.perMm = number(event) || undefined)}
          />
        </label>
        ${stated ? button(`Use the file’s ${Math.round(MM_AN_INCH * stated)} dpi`, () => (this.perMm = +stated.toPrecision(6)), { title: 'True for most scans, and never for a photo' }) : nothing}
      </div>`
  }

  #stage(picture: Box & { file: Blob }) {
    const tick = Math.max(picture.width, picture.height) / 70
    const ends = this.line.map(([x, y]) => `M${x - tick},${y}h${2 * tick}M${x},${y - tick}v${2 * tick}`)
    const data = this.line.length > 0 ? `M${this.line.join(' ')}${ends.join('')}` : ''
    const place = ({ clientX, clientY, currentTarget }: PointerEvent): Point => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        (currentTarget as SVGSVGElement).getScreenCTM()!.inverse(),
      )
      return [x, y]
    }
    const start = (event: PointerEvent) => {
      ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
      const [x, y] = place(event)
      const near = this.line.findIndex((end) => Math.hypot(end[0] - x, end[1] - y) < 2 * tick)
      this.#end = near < 0 ? 1 : near
      if (near < 0) this.line = [place(event), place(event)]
    }
    const move = (event: PointerEvent) => {
      if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return
      this.line = this.line.with(this.#end, place(event))
      this.#measure()
    }
    return html`<svg
      role="img"
      aria-label="Picture to measure on"
      viewBox=${viewBox(picture)}
      @pointerdown=${start}
      @pointermove=${move}
    >
      ${this.#preview.layer(picture)} ${svg`<path class="rim" d=${data} /><path d=${data} />`}
    </svg>`
  }

  #measure(): void {
    if (this.line.length === 0) return
    const [[x0, y0], [x1, y1]] = this.line
    const perMm = Math.hypot(x1 - x0, y1 - y0) / this.millimetres
    this.perMm = perMm > 0 && perMm < Infinity ? +perMm.toPrecision(5) : undefined
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scale-ruler': ScaleRuler
  }
}
