import { labelsFirst } from '../library/labels-first.ts'
import type { Hit } from '../library/method.ts'
import type { Store } from '../library/store.ts'

/** `match` indexes no larger library for a second opinion, which would take seconds. */
export const MOST_INDEXED = 2500

/** As many hits, with this one first and with no lower score than the others. */
export function promoted(hit: Hit, hits: Hit[], { labels }: Store, distinct: boolean): Hit[] {
  const all = [{ ...hit, score: Math.max(hit.score, hits[0].score) }, ...hits.filter(({ slot }) => slot !== hit.slot)]
  return (distinct ? labelsFirst(all, ({ slot }) => labels[slot]) : all).slice(0, hits.length)
}
