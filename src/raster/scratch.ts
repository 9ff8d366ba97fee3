import { Heap } from '../backend/heap.ts'

let heap: Heap | undefined

/** Runs kernels on pixels, which belong to no library and so to no library's heap. */
export function withScratch<T>(work: (heap: Heap) => T): T {
  const scratch = (heap ??= Heap.createNow())
  return scratch.temporarily(() => work(scratch))
}
