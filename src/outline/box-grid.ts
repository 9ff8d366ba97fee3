import type { Bounds } from './measure.ts'

/** Finds the items whose boxes may meet a box, so that thousands of pieces need not be compared in pairs. */
export class BoxGrid<Item> {
  /** As `Bitmap.resident`. */
  static readonly resident = new BoxGrid([])
  readonly #cells: Item[][] = []
  readonly #extent: Bounds
  readonly #side: number

  /** `boxes` are those to come, or like them. */
  constructor(boxes: readonly { bounds: Bounds }[]) {
    const extent = (this.#extent = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity })
    for (const { bounds } of boxes) {
      extent.left = Math.min(extent.left, bounds.left)
      extent.top = Math.min(extent.top, bounds.top)
      extent.right = Math.max(extent.right, bounds.right)
      extent.bottom = Math.max(extent.bottom, bounds.bottom)
    }
    this.#side = Math.ceil(Math.sqrt(boxes.length) / 2)
  }

  add(item: Item, bounds: Bounds, reach = 0): void {
    for (const cell of this.#cellsUnder(bounds, reach)) (this.#cells[cell] ??= []).push(item)
  }

  /** Within a cell, in the order of adding. An item may come more than once. */
  near(bounds: Bounds, reach = 0): Item[] {
    const cells = this.#cellsUnder(bounds, reach)
    return cells.length === 1 ? (this.#cells[cells[0]] ?? []) : cells.flatMap((cell) => this.#cells[cell] ?? [])
  }

  #cellsUnder({ left, top, right, bottom }: Bounds, reach: number): number[] {
    const [extent, side] = [this.#extent, this.#side]
    const place = (at: number, from: number, to: number) =>
      Math.max(0, Math.min(side - 1, Math.floor((side * (at - from)) / (to - from)) || 0))
    const first = place(left - reach, extent.left, extent.right)
    const last = place(right + reach, extent.left, extent.right)
    const end = place(bottom + reach, extent.top, extent.bottom)
    const cells: number[] = []
    for (let row = place(top - reach, extent.top, extent.bottom); row <= end; row++) {
      for (let column = first; column <= last; column++) cells.push(row * side + column)
    }
    return cells
  }
}
