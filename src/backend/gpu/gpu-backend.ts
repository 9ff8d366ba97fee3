import { ShapevoteError, toFailure } from '../../errors.ts'
import type { Backend, Scratch, Step } from '../backend.ts'
import type { Heap } from '../heap.ts'
import { Buffers } from './buffers.ts'
import { Pipelines } from './pipelines.ts'
import { bytesOf, submit } from './submit.ts'

const ERROR_KINDS: GPUErrorFilter[] = ['validation', 'internal', 'out-of-memory']
/** GPUMapMode.READ, which is no global in Node. */
const READ = 1
/** Firefox looks for finished work only every 100 ms, or when more is submitted. */
const NUDGE_MS = 4
/** Not every browser sets `isFallbackAdapter` for these. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i

/** Runs the WGSL kernels. After any failure it is `lost`, since its copies of the pages can no longer be trusted. */
export class GpuBackend implements Backend {
  readonly name = 'gpu'
  readonly info: { name: string; software: boolean }
  #open: { device: GPUDevice; buffers: Buffers; pipelines: Pipelines } | null

  constructor(adapter: GPUAdapterInfo, device: GPUDevice, heap: Heap) {
    const parts = [adapter.vendor, adapter.architecture, adapter.device, adapter.description]
    const name = [...new Set(parts.filter(Boolean))].join(' ') || 'unnamed adapter'
    this.info = { name, software: adapter.isFallbackAdapter || SOFTWARE.test(name) }
    this.#open = { device, buffers: new Buffers(device, heap), pipelines: new Pipelines(device) }
    void device.lost.then(() => this.dispose())
  }

  get lost(): boolean {
    return !this.#open
  }

  async run(steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    try {
      return await this.#run(steps, read)
    } catch (cause) {
      this.dispose()
      const message = `The GPU failed: ${toFailure(cause).message}. Use the backend 'auto' or 'cpu'.`
      throw new ShapevoteError('gpu-unavailable', message, { cause })
    }
  }

  async #run(steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    if (!this.#open) throw new Error('its device was lost')
    const { device, buffers, pipelines } = this.#open
    const compiled = await Promise.all(steps.map(({ kernel }) => pipelines.get(kernel)))

    // No await comes between push and pop, so overlapping runs keep their errors apart.
    for (const kind of ERROR_KINDS) device.pushErrorScope(kind)
    const { readable, borrowed } = submit(device, buffers, steps, compiled, read)
    const checks = ERROR_KINDS.map(async () => {
      const error = await device.popErrorScope()
      if (error) throw new Error(error.message)
    })
    const nudging = setInterval(() => device.queue.submit([]), NUDGE_MS)
    await Promise.all([...checks, readable.mapAsync(READ, 0, bytesOf(read))]).finally(() => clearInterval(nudging))

    const all = new Int32Array(readable.getMappedRange(0, bytesOf(read)).slice(0))
    readable.unmap()
    buffers.giveBack(borrowed)
    let end = 0
    return read.map(({ bytes }) => all.slice(end, (end += bytes / 4)))
  }

  dispose(): void {
    this.#open?.device.destroy()
    this.#open = null
  }
}
