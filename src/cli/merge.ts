// Adding to a library without losing a shape to an id that is taken, or holding one twice.
import type { Matcher } from '../index.ts'
import { copiesOf, putBack, recordsOf } from '../inspect.ts'

/** `wanted` if it is free, or else with the first free number after it. It is then taken. */
export function takeId(taken: Set<string>, wanted: string): string {
  let id = wanted
  for (let copy = 2; taken.has(id); copy++) id = `${wanted} (${copy})`
  taken.add(id)
  return id
}

/** Returns how many of the other's shapes were there already. */
export async function merge(matcher: Matcher, other: Matcher): Promise<number> {
  const entries = await other.list()
  const records = await recordsOf(
    other,
    entries.map(({ id }) => id),
  )
  const taken = new Set((await matcher.list()).map(({ id }) => id))
  const renamed = entries.map(({ id, label }, i) => ({ id: takeId(taken, id), label, record: records[i] }))
  await putBack(matcher, renamed)
  return removeRepeats(matcher, new Map(renamed.map(({ id }, i) => [id, entries[i].id])))
}

/**
 * A shape whose id was taken stays under a numbered one, unless the holder of that id, or of a numbered one, has the
 * same outline and label. `wanted` maps the ids given to those asked for. Returns how many were removed.
 */
export async function removeRepeats(matcher: Matcher, wanted: Map<string, string>): Promise<number> {
  const renamed = [...wanted.keys()].filter((id) => id !== wanted.get(id))
  if (renamed.length === 0) return 0
  const labels = new Map((await matcher.list()).map(({ id, label }) => [id, label]))
  const copies = await copiesOf(matcher, await recordsOf(matcher, renamed))
  const repeats = renamed.filter((id, i) =>
    copies[i].some((old) => !wanted.has(old) && old.startsWith(wanted.get(id)!) && labels.get(old) === labels.get(id)),
  )
  await matcher.remove(repeats)
  return repeats.length
}
