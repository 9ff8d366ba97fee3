import type { Point } from '../../index.ts'
import type { Box } from '../util/outline-path.ts'

/** Drawings are in these coordinates whatever the screen; a surface that is not square reaches beyond them. */
export const SHEET: Box = { x: 0, y: 0, width: 500, height: 500 }
/** In CSS pixels: a press that moves less than this is a tap. */
const TAP_REACH = 4
/** The same on a guarded surface: more than a hand slips while it clicks. */
const SLIP_REACH = 32

export type Place = Pick<PointerEvent, 'clientX' | 'clientY' | 'currentTarget'>

export interface PenListener {
  /** The stroke so far; `isNew` the first time that it is reported. */
  onStroke(stroke: Point[], isNew: boolean): void
  onLift?(): void
  /** With the place where the press began. */
  onTap(place: Place): void
  /** Null when the pointer leaves. */
  onHover?(event: PointerEvent | null): void
  /** What the surface shows of the sheet. Default: `SHEET`. */
  box?(): Box
  /** Whether a stroke would replace something of worth. Only a clear one is then taken, and none from a finger. */
  isGuarded?(): boolean
}

/** Where an event falls in a box that is fitted into the element listening for it, and the box's units a pixel. */
export function locate({ clientX, clientY, currentTarget }: Place, box: Box, from = currentTarget) {
  const { left, top, width, height } = (from as Element).getBoundingClientRect()
  const unit = Math.max(box.width / width, box.height / height)
  const x = box.x + box.width / 2 + (clientX - left - width / 2) * unit
  const y = box.y + box.height / 2 + (clientY - top - height / 2) * unit
  return { point: [x, y] as Point, unit }
}

interface Press {
  event: PointerEvent
  box: Box
  isGuarded: boolean
  stroke: Point[]
  /** Whether it has gone too far to be a tap. */
  hasMoved: boolean
  isStroke: boolean
}

/** Turns the pointer events of a mouse, pen or finger into strokes on the sheet. */
export class Pen implements EventListenerObject {
  readonly #listener: PenListener
  #press: Press | null = null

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
      const [box, isGuarded] = [this.#listener.box?.() ?? SHEET, this.#listener.isGuarded?.() ?? false]
      this.#press = { event, box, isGuarded, stroke: [locate(event, box).point], hasMoved: false, isStroke: false }
      if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId)
    } else if (event.pointerType !== 'touch') this.#listener.onHover?.(event.type === 'pointerleave' ? null : event)
  }

  #move(event: PointerEvent): void {
    const press = this.#press!
    // The browser reports once a frame; a quick pen has been to several places since.
    const places = event.getCoalescedEvents?.() ?? []
    for (const place of places.length > 0 ? places : [event]) {
      press.stroke.push(locate(place, press.box, event.currentTarget).point)
    }
    const isNew = !press.isStroke
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY)
    press.hasMoved ||= distance > (press.isGuarded ? SLIP_REACH : TAP_REACH)
    press.isStroke = press.hasMoved && !(press.isGuarded && event.pointerType === 'touch')
    if (press.isStroke) this.#listener.onStroke([...press.stroke], isNew)
  }

  #lift(event: PointerEvent): void {
    const { isStroke, hasMoved, event: down } = this.#press!
    const place = { clientX: down.clientX, clientY: down.clientY, currentTarget: event.currentTarget }
    this.#press = null
    if (isStroke) this.#listener.onLift?.()
    else if (event.type === 'pointerup' && !hasMoved) this.#listener.onTap(place)
  }
}
