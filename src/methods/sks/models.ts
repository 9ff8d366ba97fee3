import type { Page } from '../../backend/backend.ts'
import { Column } from '../../backend/column.ts'
import {
  ANGLE_BINS,
  COARSE_BYTES,
  COARSE_DISTANCE,
  CURVATURE_BINS,
  MODEL_BYTES,
  MODEL_PLANE,
} from './kernels/constants.ts'
import { CpuBackend } from '../../backend/cpu/cpu-backend.ts'
import type { Heap } from '../../backend/heap.ts'
import type { Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import type { Frame } from '../../outline/frame.ts'
import { digitised, featuresOf } from './contour.ts'
import { cellOf, packPose, polarTable } from './packing.ts'

/** The cell of each point, in order of θ: equation 3.5, with a cell repeated for each point that falls in it. */
export function modelCells(features: Int32Array): Int32Array {
  const upright = packPose(0, 0, 0, false)
  return features.map((feature) => cellOf(feature, upright)).sort()
}

/** The models of a store's shapes, made when they are first needed. */
export class Models {
  /** Each model's distinct occupied cells. */
  readonly cells: Column
  /** Each model's squared distance to its nearest occupied cell, sampled coarsely. */
  readonly coarse: Column
  readonly frames: Frame[] = []
  readonly cpu: CpuBackend
  readonly #store: Store
  readonly #heap: Heap
  #polar: Page | undefined

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#heap = heap
    this.cpu = new CpuBackend(heap)
    this.cells = new Column(heap, MODEL_BYTES)
    this.coarse = new Column(heap, COARSE_BYTES)
  }

  get polar(): Page {
    const bytes = polarTable().byteLength
    return (this.#polar ??= { address: this.#heap.put(polarTable()), bytes, first: 0, rows: 1, rowBytes: bytes })
  }

  /** If `tick` throws, the next call goes on from there. */
  async catchUp(tick: Tick): Promise<void> {
    while (this.frames.length < this.#store.slots) {
      await tick(this.frames.length, this.#store.slots)
      const slot = this.frames.length
      const outline = digitised(this.#store.figure(slot))
      const cells = modelCells(await featuresOf(outline, this.cpu))
      // Another call may have made this model meanwhile.
      if (slot < this.frames.length) continue
      const distinct = cells.filter((cell, i) => cell !== cells[i - 1])
      this.cells.append(cellRow(distinct))
      this.coarse.append(coarseRow(distinct))
      this.frames.push(outline.frame)
    }
  }
}

function cellRow(cells: Int32Array): Uint8Array {
  // Padding has κ = 255, which is out of any point's reach.
  const row = new Uint8Array(MODEL_BYTES).fill(255, 0, MODEL_PLANE)
  const firsts = new Uint16Array(row.buffer, 3 * MODEL_PLANE).fill(cells.length)
  for (let i = 0, theta = 0; i < cells.length; i++) {
    row[i] = cells[i]
    row[i + MODEL_PLANE] = cells[i] >> 8
    row[i + 2 * MODEL_PLANE] = cells[i] >> 16
    while (theta <= cells[i] >> 16) firsts[theta++] = i
  }
  return row
}

/** How many coarse cells each way an occupied cell reaches; a byte holds no greater distance. */
const COARSE_REACH = 2

function coarseRow(cells: Int32Array): Uint8Array {
  const row = new Uint8Array(COARSE_BYTES).fill(255)
  const [kappaStep, dStep, thetaStep] = [CURVATURE_BINS / 16, COARSE_DISTANCE / 16, ANGLE_BINS / 32]
  for (const cell of cells) {
    const kappa = (cell & 255) + 0.5
    const d = ((cell >> 8) & 255) + 0.5
    const theta = (cell >> 16) + 0.5
    const [k0, d0, t0] = [(kappa / kappaStep) | 0, (d / dStep) | 0, (theta / thetaStep) | 0]
    for (let k = Math.max(0, k0 - COARSE_REACH); k <= Math.min(15, k0 + COARSE_REACH); k++) {
      for (let r = Math.max(0, d0 - COARSE_REACH); r <= Math.min(15, d0 + COARSE_REACH); r++) {
        const across = ((k + 0.5) * kappaStep - kappa) ** 2 + ((r + 0.5) * dStep - d) ** 2
        for (let t = t0 - COARSE_REACH; across < 255 && t <= t0 + COARSE_REACH; t++) {
          const gap = (across + ((t + 0.5) * thetaStep - theta) ** 2) | 0
          const at = (k * 16 + r) * 32 + (t & 31)
          if (gap < row[at]) row[at] = gap
        }
      }
    }
  }
  return row
}
