import type { Page } from '../backend.ts'
import type { Heap } from '../heap.ts'

// Flags of GPUBufferUsage, which is no global in Node.
const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [0x1, 0x4, 0x8, 0x40, 0x80]
const USAGE = { storage: STORAGE | COPY_SRC | COPY_DST, uniform: UNIFORM | COPY_DST, readable: MAP_READ | COPY_DST }

/** Idle buffers beyond this are destroyed, oldest first, so that one large batch does not hold memory for good. */
const MOST_IDLE_BYTES = 128 * 2 ** 20
const LEAST_BYTES = 256

/** A device's buffers: a copy of each page, and a pool of temporary ones. */
export class Buffers {
  readonly #device: GPUDevice
  readonly #heap: Heap
  readonly #mirrors = new WeakMap<Page, { buffer: GPUBuffer; rows: number }>()
  readonly #idle: GPUBuffer[] = []

  constructor(device: GPUDevice, heap: Heap) {
    this.#device = device
    this.#heap = heap
  }

  /** The page's copy, after uploading the rows that were appended since the last call. */
  mirror(page: Page): GPUBuffer {
    let mirror = this.#mirrors.get(page)
    if (!mirror) {
      mirror = { buffer: this.#device.createBuffer({ size: page.bytes, usage: USAGE.storage }), rows: 0 }
      this.#mirrors.set(page, mirror)
    }
    if (mirror.rows < page.rows) {
      const from = (mirror.rows * page.rowBytes) & ~3
      const bytes = wholeWords(page.rows * page.rowBytes) - from
      this.#device.queue.writeBuffer(mirror.buffer, from, this.#heap.bytes(page.address + from, bytes))
      mirror.rows = page.rows
    }
    return mirror.buffer
  }

  /** A buffer of at least this size, with undefined contents. */
  borrow(kind: keyof typeof USAGE, bytes: number): GPUBuffer {
    const size = 2 ** Math.ceil(Math.log2(Math.max(bytes, LEAST_BYTES)))
    const usage = USAGE[kind]
    const index = this.#idle.findLastIndex((buffer) => buffer.size === size && buffer.usage === usage)
    return index < 0 ? this.#device.createBuffer({ size, usage }) : this.#idle.splice(index, 1)[0]
  }

  giveBack(buffers: GPUBuffer[]): void {
    this.#idle.push(...buffers)
    let bytes = this.#idle.reduce((sum, { size }) => sum + size, 0)
    while (bytes > MOST_IDLE_BYTES) {
      const oldest = this.#idle.shift()!
      bytes -= oldest.size
      oldest.destroy()
    }
  }
}

/** WebGPU copies and binds in multiples of four bytes. */
export const wholeWords = (bytes: number): number => Math.ceil(bytes / 4) * 4
