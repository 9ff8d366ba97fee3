// What a change did to each shape. That is enough to tell, in any tab and at any time, whether it can be taken back.
import { copiesOf, recordsOf } from '../../../inspect.ts'
import type { Contents } from './contents.ts'
import type { Change } from './database.ts'

export interface Effect {
  id: string
  /** The shape, exactly. */
  record: Uint8Array
  /** Its label, or null for being out of the library. */
  before: string | null
  after: string | null
  /** After a removal: how many shapes exactly like it were left. More than that means that it was added again. */
  copiesLeft?: number
}

/** Notes what `apply` does. */
export async function effectsOf(
  { matcher, labels }: Contents,
  change: Change,
  apply: () => Promise<string[]>,
): Promise<Effect[]> {
  if ('remove' in change) {
    const [ids, before] = [change.remove, change.remove.map((id) => labels.get(id)!)]
    const records = await recordsOf(matcher, ids)
    await apply()
    const copies = await copiesOf(matcher, records)
    return ids.map((id, i) => ({
      id,
      record: records[i],
      before: before[i],
      after: null,
      copiesLeft: copies[i].length,
    }))
  }
  const before = new Map('relabel' in change ? change.relabel.map(({ id }) => [id, labels.get(id)!]) : [])
  const ids = await apply()
  const records = await recordsOf(matcher, ids)
  return ids.map((id, i) => ({ id, record: records[i], before: before.get(id) ?? null, after: labels.get(id)! }))
}

/** The changes that take these effects back. A shape that is no longer as they left it is left alone. */
export async function reversalOf({ matcher, labels }: Contents, effects: Effect[]): Promise<Change[]> {
  const copies = await copiesOf(
    matcher,
    effects.map(({ record }) => record),
  )
  const standing = effects.filter(({ id, after, copiesLeft = 0 }, i) =>
    after === null
      ? !labels.has(id) && copies[i].length <= copiesLeft
      : labels.get(id) === after && copies[i].includes(id),
  )
  const labelled = standing.flatMap(({ id, record, before, after }) =>
    before === null ? [] : [{ id, label: before, record, isThere: after !== null }],
  )
  return [
    { remove: standing.filter(({ before }) => before === null).map(({ id }) => id) },
    { relabel: labelled.flatMap(({ id, label, isThere }) => (isThere ? [{ id, label }] : [])) },
    { putBack: labelled.flatMap(({ id, label, record, isThere }) => (isThere ? [] : [{ id, label, record }])) },
  ]
}
