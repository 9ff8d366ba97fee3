import { ShapevoteError } from '../errors.ts'
import { wasmBase64 } from './cpu/generated/wasm.ts'

type Routine = (...args: number[]) => number

const WASM_PAGE_BYTES = 65536
const aligned = (bytes: number): number => Math.ceil(bytes / 64) * 64

const binary = () => Uint8Array.from(atob(wasmBase64), (char) => char.charCodeAt(0))

let compiled: Promise<WebAssembly.Module> | undefined

/** One instance of the WASM kernels, and its memory: lasting blocks at the bottom, temporary ones above them. */
export class Heap {
  readonly routines: Record<string, Routine>
  readonly #memory: WebAssembly.Memory
  #top: number

  static async create(): Promise<Heap> {
    compiled ??= WebAssembly.compile(binary())
    return new Heap(await WebAssembly.instantiate(await compiled))
  }

  /** For code that cannot wait. */
  static createNow(): Heap {
    return new Heap(new WebAssembly.Instance(new WebAssembly.Module(binary())))
  }

  private constructor({ exports }: WebAssembly.Instance) {
    this.routines = exports as Record<string, Routine>
    this.#memory = exports.memory as WebAssembly.Memory
    this.#top = aligned(this.#memory.buffer.byteLength)
  }

  /** Views of this go stale when the heap grows, so take them after reserving. */
  get buffer(): ArrayBuffer {
    return this.#memory.buffer
  }

  /** The address of a block with undefined contents. It lasts, unless reserved inside `temporarily`. */
  reserve(bytes: number): number {
    const address = this.#top
    // The spare 64 bytes let a vector load run past the end of the last block.
    const missing = address + aligned(bytes) + 64 - this.buffer.byteLength
    try {
      if (missing > 0) this.#memory.grow(Math.ceil(missing / WASM_PAGE_BYTES))
    } catch (cause) {
      throw new ShapevoteError('too-large', 'Out of memory. Use a smaller library or batch.', { cause })
    }
    this.#top += aligned(bytes)
    return address
  }

  /** Reserves a block and copies `data` into it. */
  put(data: ArrayBufferView): number {
    const address = this.reserve(data.byteLength)
    this.bytes(address, data.byteLength).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength))
    return address
  }

  bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, address, length)
  }

  /** Runs synchronous work, and frees what it reserved. */
  temporarily<T>(work: () => T): T {
    const top = this.#top
    try {
      return work()
    } finally {
      this.#top = top
    }
  }
}
