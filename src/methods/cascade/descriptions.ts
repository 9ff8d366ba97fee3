import { holding, words, type Scratch, type Step } from '../../backend/backend.ts'
import { Column } from '../../backend/column.ts'
import { DESCRIPTION_BYTES, INK_AT, PHASES_AT, SIGNATURE_BYTES } from './kernels/constants.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'

/** Rows of equal length, one after another. */
export function joined(rows: Uint8Array[], start = 0, end = rows[0].length): Uint8Array {
  const bytes = new Uint8Array(rows.length * (end - start))
  rows.forEach((row, i) => bytes.set(row.subarray(start, end), i * (end - start)))
  return bytes
}

/** A row is what `describe` gives: a description, and then a signature. */
const ROW_BYTES = DESCRIPTION_BYTES + SIGNATURE_BYTES

/** The bits of two ink cells that would name a ring outside the field. */
const STRAY_INK = 0xe000e000

/** Whether the kernels can read these descriptions without leaving their tables. */
export function areDetails({ buffer, byteOffset, length }: Uint8Array): boolean {
  const pairs = new Int32Array(buffer, byteOffset, length / 4)
  let bits = 0
  for (let row = 0; row < pairs.length; row += DESCRIPTION_BYTES / 4) {
    for (let at = row + INK_AT / 4; at < row + PHASES_AT / 4; at++) bits |= pairs[at]
  }
  return (bits & STRAY_INK) === 0
}

/** A row for each slot. Signatures lie apart from the rest, so that the sieve streams through them alone. */
export class Descriptions {
  readonly details: Column
  readonly signatures: Column

  constructor(heap: Heap) {
    this.details = new Column(heap, DESCRIPTION_BYTES)
    this.signatures = new Column(heap, SIGNATURE_BYTES)
  }

  get length(): number {
    return this.signatures.length
  }

  append(row: Uint8Array): void {
    // After memory ran out between the two, the details are there already.
    if (this.details.length === this.length) this.details.append(row.subarray(0, DESCRIPTION_BYTES))
    this.signatures.append(row.subarray(DESCRIPTION_BYTES))
  }

  row(slot: number): Uint8Array {
    const row = new Uint8Array(ROW_BYTES)
    row.set(this.details.row(slot))
    row.set(this.signatures.row(slot), DESCRIPTION_BYTES)
    return row
  }

  /**
   * For each query, a key for each slot: the larger, the nearer its signature. A slot in one of
   * the query's `skipped` sets gets 0.
   */
  sieve(queries: Uint8Array[], skipped: Iterable<number>[][] = []): { steps: Step[]; keys: Scratch } {
    const slots = this.length
    const stride = Math.ceil(slots / 32)
    const mask = new Int32Array(queries.length * stride)
    skipped.forEach((sets, q) => {
      for (const set of sets) for (const slot of set) mask[q * stride + (slot >> 5)] |= 1 << slot
    })
    const given = [holding(joined(queries, DESCRIPTION_BYTES)), holding(mask)]
    const keys = words(queries.length * slots)
    const steps = this.signatures.pages.map((page): Step => ({
      kernel: 'sieve',
      stage: 'sieve',
      blocks: [...given, page, keys],
      parameters: [queries.length, slots, page.first, page.rows],
      groups: Math.ceil((queries.length * page.rows) / WORKGROUP_SIZE),
    }))
    return { steps, keys }
  }
}
