import { createMatcher } from '../../src/index.ts'

export const percent = (share) => (100 * share).toFixed(1)

export async function libraryOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entries)
  return { matcher, entries }
}

/** Both measures from one query by every `step`th shape, for a set whose classes are all of one size. */
export async function retrieval({ matcher, entries }, options, step = 1) {
  const size = entries.filter(({ label }) => label === entries[0].label).length
  const queries = entries.filter((_, i) => i % step === 0)
  const results = await matcher.matchMany(
    queries.map(({ shape }) => shape),
    { ...options, k: 2 * size },
  )
  const shares = { leaveOneOut: 0, bullseye: 0 }
  queries.forEach(({ id, label }, q) => {
    const { matches } = results[q]
    shares.leaveOneOut += Number(matches.find((match) => match.id !== id).label === label) / queries.length
    shares.bullseye += matches.filter((match) => match.label === label).length / size / queries.length
  })
  return shares
}
