import { clientOf } from '../engine/api/client.ts'
import type { Entry, Matcher } from '../types.ts'
import type { EvaluateOptions } from './match-members.ts'

export interface Duplicate {
  /** `first` was added before `second`. Their labels may differ. */
  first: Entry
  second: Entry
  score: number
}

/** Pairs that coincide once posed, the most alike first. */
export async function duplicatesOf(matcher: Matcher, options: object): Promise<Duplicate[]> {
  const { rotation = 180, mirror = true, size = false, signal } = options as EvaluateOptions
  const pairs = await clientOf(matcher).call('duplicatePairs', [{ rotation, mirror, size }], { signal })
  return pairs.sort((a, b) => b.score - a.score)
}
