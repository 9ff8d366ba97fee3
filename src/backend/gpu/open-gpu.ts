import { findGpu } from '#platform/gpu'
import type { Heap } from '../heap.ts'
import { GpuBackend } from './gpu-backend.ts'

export type { GpuBackend }

/** Null where there is no WebGPU. A software adapter counts, and says so in `info`. */
export async function openGpu(heap: Heap): Promise<GpuBackend | null> {
  try {
    const gpu = await findGpu()
    const adapter =
      (await gpu?.requestAdapter({ powerPreference: 'high-performance' })) ??
      (await gpu?.requestAdapter({ featureLevel: 'compatibility' }))
    return adapter ? new GpuBackend(adapter.info, await adapter.requestDevice(), heap) : null
  } catch {
    // A missing package or a driver that refuses is one more way of having no WebGPU.
    return null
  }
}
