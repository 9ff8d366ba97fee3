import { norm } from '../outline/measure.ts'
import type { Placement } from './placement.ts'

/** Placements are filed by squares of this many pixels. To miss one across a border only costs a second fit. */
const SQUARE = 64

const keyOf = (slot: number, { x, y }: Placement) => `${slot} ${Math.floor(x / SQUARE)} ${Math.floor(y / SQUARE)}`

/** The placements that have been fitted already. */
export class Fitted {
  readonly #filed = new Map<string, Placement[]>()

  add(slot: number, placement: Placement): void {
    const key = keyOf(slot, placement)
    this.#filed.set(key, [...(this.#filed.get(key) ?? []), placement])
  }

  /** Whether one lies within this many radii of a placement. */
  has(slot: number, placement: Placement, within: number): boolean {
    const { x, y, angle, radius, mirrored } = placement
    return (this.#filed.get(keyOf(slot, placement)) ?? []).some(
      (other) =>
        other.mirrored === mirrored &&
        norm(other.x - x, other.y - y) < within * radius &&
        Math.abs(other.radius - radius) < within * radius &&
        Math.cos(other.angle - angle) > Math.cos(within),
    )
  }
}
