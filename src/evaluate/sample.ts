import { createMatcher } from '../engine/api/matcher.ts'
import { count } from '../engine/api/options.ts'
import { ShapevoteError } from '../errors.ts'
import type { Entry, Matcher, NewEntry } from '../types.ts'

/** Up to `size` items at even steps. */
export function evenSample<T>(items: readonly T[], size: number): T[] {
  const taken = Math.min(size, items.length)
  return Array.from({ length: taken }, (_, i) => items[Math.floor((i * items.length) / taken)])
}

/** The entries of a library that must not be empty. */
export async function entriesOf(matcher: Matcher): Promise<Entry[]> {
  const entries = await matcher.list()
  if (entries.length === 0) throw new ShapevoteError('empty-library', 'The library has no shapes. Add some first.')
  return entries
}

/** The ids of some shapes from all over the library, with as many different labels as it has. */
export function modelIds(entries: Entry[], size: number): string[] {
  const firsts = new Set(new Map(entries.toReversed().map((entry) => [entry.label, entry])).values())
  const [varied, rest] = [true, false].map((isFirst) => entries.filter((entry) => firsts.has(entry) === isFirst))
  const chosen = evenSample(varied, count('models', size))
  return [...chosen, ...evenSample(rest, size - chosen.length)].map(({ id }) => id)
}

/** Runs `work` on a library of these shapes alone. */
export async function withModels<T>(models: NewEntry[], work: (matcher: Matcher) => Promise<T>): Promise<T> {
  const matcher = await createMatcher({ backend: 'cpu' })
  try {
    await matcher.add(models)
    return await work(matcher)
  } finally {
    await matcher.dispose()
  }
}
