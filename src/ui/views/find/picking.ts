import type { ReactiveControllerHost } from 'lit'
import type { Box, Point } from '../../../index.ts'

/** In CSS pixels: a pointer that moves less than this has clicked. */
const SLIP = 8

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const toPicture = (currentTarget as SVGSVGElement).getScreenCTM()!.inverse()
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture)
  return [x, y]
}

/** Turns the pointer's events on an SVG into a click or a dragged box, in its own coordinates. */
export class Picking {
  /** While one is being dragged. */
  box: Box | null = null
  readonly #host: ReactiveControllerHost
  readonly #pick: (where: Point | Box) => void
  #start: { at: Point; x: number; y: number } | null = null

  constructor(host: ReactiveControllerHost, pick: (where: Point | Box) => void) {
    this.#host = host
    this.#pick = pick
  }

  readonly down = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return
    ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
    this.#start = { at: pointOf(event), x: event.clientX, y: event.clientY }
  }

  readonly move = (event: PointerEvent): void => {
    const start = this.#start
    if (!start || (!this.box && Math.hypot(event.clientX - start.x, event.clientY - start.y) < SLIP)) return
    const [[x, y], [u, v]] = [start.at, pointOf(event)]
    this.box = { x: Math.min(x, u), y: Math.min(y, v), width: Math.abs(u - x), height: Math.abs(v - y) }
    this.#host.requestUpdate()
  }

  readonly up = (): void => {
    if (this.#start) this.#pick(this.box ?? this.#start.at)
    this.cancel()
  }

  readonly cancel = (): void => {
    this.#start = this.box = null
    this.#host.requestUpdate()
  }
}
