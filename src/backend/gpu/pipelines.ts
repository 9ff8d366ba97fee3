/** WebGPU's limit on workgroups along one dimension; a larger dispatch is folded into rows. */
export const GROUPS_A_ROW = 65535

const sources = import.meta.glob<string>('/shaders/**/*.wgsl', { query: '?raw', import: 'default', eager: true })
const constants = import.meta.glob<Record<string, number>>('/src/**/kernels/constants.ts', { eager: true })

/** What a folder of `shaders/` gives its kernels: the constants of its twin in `src/`, and its `common.wgsl`. */
function preludeOf(folder: string): string[] {
  const declared = Object.entries(constants[`/src/${folder}/kernels/constants.ts`] ?? {})
  return [
    ...declared.map(([name, value]) => `const ${name} = ${value};`),
    sources[`/shaders/${folder}/common.wgsl`] ?? '',
  ]
}

/** A kernel's WGSL, under the back end's prelude and its own folder's. */
function codeOf(kernel: string): string {
  const file = `/${kernel.replace(/[A-Z]/g, '-$&').toLowerCase()}.wgsl`
  const path = Object.keys(sources).find((each) => each.endsWith(file))!
  const folders = new Set(['backend', path.slice('/shaders/'.length, -file.length)])
  return [`const GROUPS_A_ROW = ${GROUPS_A_ROW};`, ...[...folders].flatMap(preludeOf), sources[path]].join('\n')
}

/** Compiles each kernel when it is first needed. */
export class Pipelines {
  readonly #device: GPUDevice
  readonly #compiled = new Map<string, Promise<GPUComputePipeline>>()

  constructor(device: GPUDevice) {
    this.#device = device
  }

  get(kernel: string): Promise<GPUComputePipeline> {
    if (!this.#compiled.has(kernel)) {
      const module = this.#device.createShaderModule({ label: kernel, code: codeOf(kernel) })
      this.#compiled.set(kernel, this.#device.createComputePipelineAsync({ layout: 'auto', compute: { module } }))
    }
    return this.#compiled.get(kernel)!
  }
}
