import type { KernelName } from '../backend.ts'
import * as constants from '../constants.ts'

/** WebGPU's limit on workgroups along one dimension; a larger dispatch is folded into rows. */
export const GROUPS_A_ROW = 65535

const sources = import.meta.glob<string>('../../../shaders/*.wgsl', { query: '?raw', import: 'default', eager: true })
const sourceOf = (name: string): string => sources[`../../../shaders/${name}.wgsl`]

/** A kernel's WGSL, under the shared constants and `common.wgsl`. */
function codeOf(kernel: KernelName): string {
  const declared = Object.entries({ ...constants, GROUPS_A_ROW }).map(([name, value]) => `const ${name} = ${value};`)
  return [...declared, sourceOf('common'), sourceOf(kernel)].join('\n')
}

/** Compiles each kernel when it is first needed. */
export class Pipelines {
  readonly #device: GPUDevice
  readonly #compiled = new Map<KernelName, Promise<GPUComputePipeline>>()

  constructor(device: GPUDevice) {
    this.#device = device
  }

  get(kernel: KernelName): Promise<GPUComputePipeline> {
    if (!this.#compiled.has(kernel)) {
      const module = this.#device.createShaderModule({ label: kernel, code: codeOf(kernel) })
      this.#compiled.set(kernel, this.#device.createComputePipelineAsync({ layout: 'auto', compute: { module } }))
    }
    return this.#compiled.get(kernel)!
  }
}
