import { isPage, type Backend, type Page, type Scratch, type Step } from '../backend.ts'
import type { Heap } from '../heap.ts'

/** Runs the WASM SIMD kernels on the calling thread. */
export class CpuBackend implements Backend {
  readonly name = 'cpu'
  readonly #heap: Heap

  constructor(heap: Heap) {
    this.#heap = heap
  }

  async run(steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    const heap = this.#heap
    const addresses = new Map<Scratch, number>()
    const addressOf = (block: Scratch | Page): number => {
      if (isPage(block)) return block.address
      let address = addresses.get(block)
      if (address === undefined) {
        address = block.data ? heap.put(block.data) : heap.reserve(block.bytes)
        if (!block.data) heap.bytes(address, block.bytes).fill(0)
        addresses.set(block, address)
      }
      return address
    }
    return heap.temporarily(() => {
      for (const { kernel, blocks, parameters } of steps) heap.routines[kernel](...blocks.map(addressOf), ...parameters)
      return read.map((block) => {
        const address = addressOf(block)
        return new Int32Array(heap.buffer.slice(address, address + block.bytes))
      })
    })
  }
}
