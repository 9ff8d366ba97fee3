import { polygonContains } from 'd3-polygon'
import { pointer, select } from 'd3-selection'
import { zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom'
import { html } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { fitted, roughPathData } from '../../util/outline-path.ts'
import { unpack } from '../../util/packed.ts'
import { button } from '../../widgets/controls.ts'
import { View } from '../../widgets/view.ts'
import { titleOf, type Item, type Sorting } from './sorting.ts'

/** In CSS pixels: a cell's largest side, its largest as the map opens, and the least at which its shape can be made out. */
const [LARGEST_CELL, LARGEST_AT_FIRST, LEGIBLE_CELL] = [320, 96, 5]
/** A shape's path is drawn in a square of this side. */
const SIDE = 100
const FADED = 0.22

/** Every shape as its own thumbnail, in its cell. */
@customElement('shape-map')
export class ShapeMap extends View {
  @property({ attribute: false }) accessor sorting!: Sorting
  @property({ attribute: false }) accessor colourOf!: (item: Item) => string
  @property({ attribute: false }) accessor isLassoing = false
  readonly #zoom = zoom<HTMLCanvasElement, unknown>()
    .clickDistance(4)
    .filter((event) => !event.button && (event.type === 'wheel' || !(this.isLassoing || event.shiftKey)))
    .on('zoom', ({ transform, sourceEvent }) => {
      this.#view = transform
      this.#isMoved ||= !!sourceEvent
      this.#redraw()
    })
  readonly #paths = new WeakMap<Item, Path2D>()
  #view: ZoomTransform = zoomIdentity
  /** Until the user moves it, the map fits itself to its room. */
  #isMoved = false
  #lasso: [number, number][] = []
  #frame = 0

  get #canvas(): HTMLCanvasElement {
    return this.querySelector('canvas')!
  }

  override render() {
    const zoomBy = (factor: number) => () => {
      this.#isMoved = true
      this.#zoom.scaleBy(select(this.#canvas), factor)
    }
    return html`<canvas
        role="img"
        aria-label="Map of the shapes"
        class=${this.isLassoing ? 'lassoing' : ''}
        @click=${this.#onClick}
        @pointerdown=${this.#onDown}
        @pointermove=${this.#onMove}
        @pointerup=${this.#onUp}
        @pointercancel=${() => (this.#lasso = [])}
      ></canvas>
      <div class="row">
        ${button('+', zoomBy(2), { repeats: true, title: 'Zoom in' })}
        ${button('−', zoomBy(0.5), { repeats: true, title: 'Zoom out' })}
        ${button('Fit', () => this.show(this.sorting.items))}
      </div>`
  }

  override firstUpdated() {
    select(this.#canvas).call(this.#zoom)
    new ResizeObserver(() => (this.#isMoved ? this.#redraw() : this.show(this.sorting.items))).observe(this.#canvas)
  }

  override updated(changed: Map<string, unknown>) {
    if (changed.has('sorting')) this.show(this.sorting.items)
    this.#redraw()
  }

  /** Brings these shapes into view. */
  show(items: Item[]): void {
    const { clientWidth, clientHeight } = this.#canvas
    if (!clientWidth) return
    const [[left, right], [top, bottom]] = (['x', 'y'] as const).map((axis) =>
      [Math.min, Math.max].map((pick) => items.reduce((end, item) => pick(end, item[axis]), items[0][axis])),
    )
    const cell = Math.min(LARGEST_AT_FIRST, clientWidth / (right - left + 2), clientHeight / (bottom - top + 2))
    this.#isMoved = items !== this.sorting.items
    if (!this.#isMoved) this.#zoom.scaleExtent([cell / 2, LARGEST_CELL])
    const view = zoomIdentity.translate(clientWidth / 2, clientHeight / 2).scale(cell)
    this.#zoom.transform(select(this.#canvas), view.translate(-(left + right) / 2, -(top + bottom) / 2))
  }

  #placeOf = (event: Event) => this.#view.invert(pointer(event, this.#canvas))

  #itemAt(event: Event): Item | undefined {
    const [x, y] = this.#placeOf(event).map(Math.round)
    return this.sorting.items.find((item) => item.x === x && item.y === y)
  }

  /** A click takes a shape's whole group. With the lasso or Shift, it adds or drops that one shape. */
  #onClick(event: MouseEvent): void {
    const { sorting } = this
    const wasLasso = this.#lasso.length > 2
    this.#lasso = []
    if (wasLasso) return
    const item = this.#itemAt(event)
    const others = [...sorting.selection].filter((other) => other !== item)
    if (!item) sorting.select([])
    else if (this.isLassoing || event.shiftKey) sorting.select(sorting.selection.has(item) ? others : [...others, item])
    else sorting.select(sorting.piles.find(({ title }) => title === titleOf(item))!.items)
  }

  #onDown(event: PointerEvent): void {
    this.#lasso = []
    if (event.button || !(this.isLassoing || event.shiftKey)) return
    this.#canvas.setPointerCapture(event.pointerId)
    this.#lasso = [this.#placeOf(event)]
  }

  #onMove(event: PointerEvent): void {
    if (this.#canvas.hasPointerCapture(event.pointerId) && this.#lasso.length > 0) {
      const [place, last] = [this.#placeOf(event), this.#lasso.at(-1)!]
      if (this.#view.k * Math.hypot(place[0] - last[0], place[1] - last[1]) > 3) this.#lasso.push(place)
      return this.#redraw()
    }
    const item = this.#itemAt(event)
    this.#canvas.title = item ? `${item.id}\n${item.label}, ${titleOf(item)}` : ''
  }

  #onUp(event: PointerEvent): void {
    if (this.#lasso.length <= 2) return
    const { items, selection } = this.sorting
    const isKept = (item: Item) => event.shiftKey && selection.has(item)
    this.sorting.select(items.filter((item) => isKept(item) || polygonContains(this.#lasso, [item.x, item.y])))
    // The click that follows is part of it.
    setTimeout(() => {
      this.#lasso = []
      this.#redraw()
    })
  }

  #redraw(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.#draw())
  }

  #draw(): void {
    const canvas = this.#canvas
    const { items, selection } = this.sorting
    const view = this.#view
    const width = (canvas.width = devicePixelRatio * canvas.clientWidth)
    const height = (canvas.height = devicePixelRatio * canvas.clientHeight)
    const cell = devicePixelRatio * view.k
    const pen = canvas.getContext('2d')!
    pen.lineJoin = pen.lineCap = 'round'
    pen.lineWidth = Math.max(3, (SIDE * devicePixelRatio) / cell)
    for (const item of items) {
      const x = devicePixelRatio * view.applyX(item.x - 0.5)
      const y = devicePixelRatio * view.applyY(item.y - 0.5)
      if (x < -cell || y < -cell || x > width || y > height) continue
      pen.setTransform(cell / SIDE, 0, 0, cell / SIDE, x, y)
      pen.globalAlpha = selection.size === 0 || selection.has(item) ? 1 : FADED
      pen.fillStyle = pen.strokeStyle = this.colourOf(item)
      if (view.k < LEGIBLE_CELL) pen.fillRect(0, 0, SIDE, SIDE)
      else if ('rings' in item.outline) pen.fill(this.#pathOf(item), 'evenodd')
      else pen.stroke(this.#pathOf(item))
    }
    pen.setTransform(cell, 0, 0, cell, devicePixelRatio * view.x, devicePixelRatio * view.y)
    Object.assign(pen, { globalAlpha: 1, lineWidth: 1.5 / view.k, strokeStyle: getComputedStyle(canvas).color })
    if (this.#lasso.length > 2) pen.stroke(new Path2D(`M${this.#lasso.join(' ')}z`))
  }

  #pathOf(item: Item): Path2D {
    if (!this.#paths.has(item))
      this.#paths.set(item, new Path2D(roughPathData(fitted(unpack(item.outline), SIDE, 0.04))))
    return this.#paths.get(item)!
  }
}
