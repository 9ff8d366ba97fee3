/** The first item of each label, then all the others, both in the order given. */
export function labelsFirst<T>(items: readonly T[], labelOf: (item: T) => string): T[] {
  const seen = new Set<string>()
  const [firsts, others]: T[][] = [[], []]
  for (const item of items) {
    const list = seen.has(labelOf(item)) ? others : firsts
    list.push(item)
    seen.add(labelOf(item))
  }
  return firsts.concat(others)
}
