import type { BackendName } from '../types.ts'

/** Memory that lasts for one run. It starts as `data`, or as zeros. */
export interface Scratch {
  readonly bytes: number
  readonly data?: ArrayBufferView
}

/** Memory that lasts: some rows of a `Column`. Its home is the WASM heap, and the GPU keeps a copy. */
export interface Page {
  readonly address: number
  readonly bytes: number
  /** The slot of its first row, and how many rows it holds so far. Rows are only ever appended. */
  readonly first: number
  rows: number
  readonly rowBytes: number
}

/**
 * One call of a kernel. WASM takes the blocks' addresses and then the parameters as arguments. WGSL takes the
 * parameters as a uniform struct of i32 at binding 0, and the blocks as storage buffers from binding 1 on.
 */
export interface Step {
  /** `poseVote` is both an export of a `kernels/index.ts` and a `pose-vote.wgsl`. They give the same integers. */
  kernel: string
  /** The stage that its time counts towards. */
  stage: string
  blocks: (Scratch | Page)[]
  parameters: number[]
  /** How many workgroups the GPU needs. */
  groups: number
  /** It ends a submission: a driver resets a GPU that spends two seconds on one. */
  isLong?: boolean
}

/** Runs kernels and makes no decisions: each method's pipeline is written once, as a list of steps. */
export interface Backend {
  readonly name: BackendName
  /** Runs the steps in order, then reads the given blocks back, all at once. */
  run(steps: Step[], read: Scratch[]): Promise<Int32Array[]>
}

/** No block may be larger: WebGPU's default limit on a storage binding is 128 MiB. */
export const MAX_BLOCK_BYTES = 64 * 2 ** 20

export const words = (count: number): Scratch => ({ bytes: count * 4 })
export const holding = (data: ArrayBufferView): Scratch => ({ bytes: data.byteLength, data })
export const isPage = (block: Scratch | Page): block is Page => 'address' in block
