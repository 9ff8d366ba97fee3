import { html, nothing } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import type { Point } from '../../index.ts'
import { pixelsOf, type PlacedPixels } from '../../inspect.ts'
import { shelf } from '../state/libraries/shelf.ts'
import { viewBox } from '../util/outline-path.ts'
import { button, select, slider } from './controls.ts'
import { showDialog } from './dialog.ts'
import { View } from './view.ts'
import './ruler.css'

const MM_AN_INCH = 25.4
/** In pixels: enough to tell a ruler's lines apart on an A4 scan, and few enough for a phone's canvas. */
const PICTURE_SIDE = 3600
/** In CSS pixels: how near a press must be to take an end of the line. */
const GRIP = 14

export interface ScaledPicture {
  name: string
  open(): Promise<Blob>
  /** The resolution that its file states, which is offered. */
  stated?: number
}

interface Question {
  /** Any of them may have the ruler in it. */
  pictures: ScaledPicture[]
  /** The resolution to offer where there is no picture. */
  stated?: number
  current?: number
  /** Says what the scale will apply to. */
  note: string
}

const pixelsFor = async ({ open }: ScaledPicture) => pixelsOf((await shelf.ready()).matcher, await open(), PICTURE_SIDE)

/** Asks for the scale, in pixels a millimetre. Resolves with undefined for no scale, and null if the user backs out. */
export async function askScale({ pictures, stated, current, note }: Question): Promise<number | undefined | null> {
  const [shown] = pictures
  const ruler = Object.assign(new ScaleRuler(), {
    pictures,
    shown,
    pixels: shown && (await pixelsFor(shown)),
    stated: shown ? shown.stated : stated,
    perMm: current,
  })
  const body = html`${ruler}
    <p class="small">${note}</p>`
  const form = await showDialog({ title: 'Set the scale', body, action: 'Use this scale' })
  return form && (Number(new FormData(form).get('perMm')) || undefined)
}

const numberIn = (event: Event) => (event.target as HTMLInputElement).valueAsNumber

@customElement('scale-ruler')
export class ScaleRuler extends View {
  @property({ attribute: false }) accessor pictures: ScaledPicture[] = []
  @property({ attribute: false }) accessor shown: ScaledPicture | undefined
  @property({ attribute: false }) accessor pixels: PlacedPixels | null | undefined
  @property({ attribute: false }) accessor stated: number | undefined
  @property({ attribute: false }) accessor perMm: number | undefined
  @state() accessor line: Point[] = []
  @state() accessor zoom = 1
  #millimetres = 10
  /** The end of the line that is being dragged. */
  #end = 1

  override render() {
    const { pixels, stated } = this
    const offer = (perMm: number) =>
      button(`Use the file’s ${Math.round(MM_AN_INCH * perMm)} dpi`, () => (this.perMm = +perMm.toPrecision(6)), {
        title: 'True for most scans, and never for a photo',
      })
    const choices = this.pictures.map((picture): [ScaledPicture, string] => [picture, picture.name])
    return html`${choices.length > 1 ? select('Picture', choices, this.shown!, (picture) => this.#show(picture)) : nothing}
      ${pixels ? this.#stage(pixels) : nothing}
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
            @change=${(event: Event) => (this.perMm = numberIn(event) || undefined)}
          />
        </label>
        ${stated ? offer(stated) : nothing}
      </div>`
  }

  async #show(picture: ScaledPicture): Promise<void> {
    this.shown = picture
    const pixels = await pixelsFor(picture)
    if (this.shown === picture) Object.assign(this, { pixels, stated: picture.stated, line: [], zoom: 1 })
  }

  #paint(): void {
    if (!this.pixels) return
    const { width, height, data } = this.pixels
    const pen = this.querySelector('canvas')!.getContext('2d')!
    pen.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0)
  }

  override updated(changed: Map<string, unknown>) {
    if (changed.has('pixels')) this.#paint()
    // Zooming keeps the line in view.
    if (changed.has('zoom') && this.line.length > 0)
      this.querySelector('svg path')!.scrollIntoView({ block: 'center', inline: 'center' })
  }

  #stage({ width, height, bounds }: PlacedPixels) {
    const tick = Math.max(bounds.width, bounds.height) / 70 / this.zoom
    const ends = this.line.map(([x, y]) => `M${x - tick},${y}h${2 * tick}M${x},${y - tick}v${2 * tick}`)
    const data = this.line.length > 0 ? `M${this.line.join(' ')}${ends.join('')}` : ''
    const setLength = (event: Event) => {
      this.#millimetres = numberIn(event)
      this.#measure()
    }
    return html`<p class="muted">Drag a line along a ruler: the longer, the truer. Then zoom in and move its ends.</p>
      <div class="scrolls" tabindex="0" role="group" aria-label="Picture to measure on">
        <div style="--ratio: ${width / height}; --zoom: ${this.zoom}">
          <canvas width=${width} height=${height}></canvas>
          <svg
            viewBox=${viewBox(bounds)}
            preserveAspectRatio="none"
            @pointerdown=${this.#onDown}
            @pointermove=${this.#onMove}
          >
            <path class="rim" d=${data} />
            <path d=${data} />
          </svg>
        </div>
      </div>
      <div class="row">
        <label class="field"
          >The line is <input type="number" min="0" step="any" value="10" @input=${setLength} /> mm</label
        >
        ${slider('Zoom', { min: 1, max: 8, step: 0.5, value: this.zoom }, (zoom) => (this.zoom = zoom))}
      </div>`
  }

  #onDown(event: PointerEvent): void {
    if (!event.isPrimary) return
    ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
    const { place, grip } = placeOf(event)
    const near = this.line.findIndex(([x, y]) => Math.hypot(x - place[0], y - place[1]) < grip)
    this.#end = near < 0 ? 1 : near
    if (near < 0) this.line = [place, place]
  }

  #onMove(event: PointerEvent): void {
    if (!event.isPrimary || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return
    this.line = this.line.with(this.#end, placeOf(event).place)
    this.#measure()
  }

  #measure(): void {
    if (this.line.length === 0) return
    const [[x0, y0], [x1, y1]] = this.line
    const perMm = Math.hypot(x1 - x0, y1 - y0) / this.#millimetres
    this.perMm = perMm > 0 && perMm < Infinity ? +perMm.toPrecision(5) : undefined
  }
}

/** The pointer's place and reach, in the picture's own units. */
function placeOf({ clientX, clientY, currentTarget }: PointerEvent): { place: Point; grip: number } {
  const toPicture = (currentTarget as SVGSVGElement).getScreenCTM()!.inverse()
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture)
  return { place: [x, y], grip: GRIP * toPicture.a }
}
