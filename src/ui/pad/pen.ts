import type { Point } from '../../index.ts'
import type { Box } from '../util/outline-path.ts'

/** Drawings are in these coordinates whatever the screen; a surface that is not square reaches beyond them. */
export const SHEET: Box = { x: 0, y: 0, width: 500, height: 500 }
/** In CSS pixels: a press that moves less than this is a tap. */
const TAP_REACH = 4

export interface PenListener {
  /** The stroke so far; `isNew` the first time that it is reported. */
  onStroke(stroke: Point[], isNew: boolean): void
  onLift?(): void
  onTap(event: PointerEvent): void
  /** Null when the pointer leaves. */
  onHover?(event: PointerEvent | null): void
}

/** Where an event falls in a box that is fitted into the element listening for it, and the box's units a pixel. */
export function locate({ clientX, clientY, currentTarget }: PointerEvent, box: Box, from = currentTarget) {
  const { left, top, width, height } = (from as Element).getBoundingClientRect()
  const unit = Math.max(box.width / width, box.height / height)
  const x = box.x + box.width / 2 + (clientX - left - width / 2) * unit
  const y = box.y + box.height / 2 + (clientY - top - height / 2) * unit
  return { point: [x, y] as Point, unit }
}

/** Turns the pointer events of a mouse, pen or finger into strokes on the sheet. */
export class Pen implements EventListenerObject {
  readonly #listener: PenListener
  #press: { event: PointerEvent; stroke: Point[]; isStroke: boolean } | null = null

  constructor(listener: PenListener) {
    this.#listener = listener
  }

  get isDown(): boolean {
    return this.#press?.isStroke ?? false
  }

  handleEvent(event: PointerEvent): void {
    // A lift can go unheard, as when the surface leaves the page in mid-stroke.
    if (
      this.#press &&
      event.type === 'pointerdown' &&
      event.isPrimary &&
      event.pointerType === this.#press.event.pointerType
    )
      this.#lift(event)
    if (!this.#press) this.#whileUp(event)
    // A palm or a second finger is ignored.
    else if (event.pointerId !== this.#press.event.pointerId) return
    else if (event.type === 'pointermove') this.#move(event)
    else if (event.type === 'pointerup' || event.type === 'pointercancel') this.#lift(event)
  }

  #whileUp(event: PointerEvent): void {
    if (event.type === 'pointerdown' && event.button === 0) {
      this.#press = { event, stroke: [locate(event, SHEET).point], isStroke: false }
      if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId)
    } else if (event.pointerType !== 'touch') this.#listener.onHover?.(event.type === 'pointerleave' ? null : event)
  }

  #move(event: PointerEvent): void {
    const press = this.#press!
    // The browser reports once a frame; a quick pen has been to several places since.
    const places = event.getCoalescedEvents?.() ?? []
    for (const place of places.length > 0 ? places : [event]) {
      press.stroke.push(locate(place, SHEET, event.currentTarget).point)
    }
    const isNew = !press.isStroke
    press.isStroke ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > TAP_REACH
    if (press.isStroke) this.#listener.onStroke([...press.stroke], isNew)
  }

  #lift(event: PointerEvent): void {
    const wasStroke = this.isDown
    this.#press = null
    if (wasStroke) this.#listener.onLift?.()
    else if (event.type === 'pointerup') this.#listener.onTap(event)
  }
}
