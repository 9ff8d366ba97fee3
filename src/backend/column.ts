import type { Page } from './backend.ts'
import type { Heap } from './heap.ts'

// Pages double in size up to a cap: a small library stays small, and a large one never copies or outgrows a GPU binding.
const FIRST_PAGE_ROWS = 512
const MAX_PAGE_ROWS = 16384

/** One fixed-size row for each library slot, where kernels can reach it. All columns break into pages at the same slots. */
export class Column {
  readonly pages: Page[] = []
  readonly rowBytes: number
  length = 0
  readonly #heap: Heap

  constructor(heap: Heap, rowBytes: number) {
    this.#heap = heap
    this.rowBytes = rowBytes
  }

  /** Appends any whole number of rows. */
  append(data: ArrayBufferView): void {
    let rest = new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    while (rest.length > 0) {
      const page = this.#pageWithRoom()
      const used = page.rows * this.rowBytes
      const part = rest.subarray(0, page.bytes - used)
      this.#heap.bytes(page.address + used, part.length).set(part)
      page.rows += part.length / this.rowBytes
      this.length = page.first + page.rows
      rest = rest.subarray(part.length)
    }
  }

  address(slot: number): number {
    const page = this.pages.findLast(({ first }) => first <= slot)!
    return page.address + (slot - page.first) * this.rowBytes
  }

  /** A view into the heap, good until the heap next grows. */
  row(slot: number): Uint8Array<ArrayBuffer> {
    return this.#heap.bytes(this.address(slot), this.rowBytes)
  }

  #pageWithRoom(): Page {
    const last = this.pages.at(-1)
    if (last && last.rows * this.rowBytes < last.bytes) return last
    const bytes = Math.min(Math.max(this.length, FIRST_PAGE_ROWS), MAX_PAGE_ROWS) * this.rowBytes
    const page = { address: this.#heap.reserve(bytes), bytes, first: this.length, rows: 0, rowBytes: this.rowBytes }
    this.pages.push(page)
    return page
  }
}
