import type { Scratch, Step } from './backend.ts'

/**
 * For each query, the `keep` (at least 1) largest of its `count` u32 keys. Ties go to the lower index, and a key of 0
 * is never taken. `chosen` gets `keep` i32 a query: indices into that query's keys, in rising order, padded with −1.
 */
export function selectStep(
  stage: string,
  keys: Scratch,
  chosen: Scratch,
  { queries, count, keep }: { queries: number; count: number; keep: number },
): Step {
  return { kernel: 'select', stage, blocks: [keys, chosen], parameters: [queries, count, keep], groups: queries }
}
