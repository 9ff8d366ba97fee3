// The cascade's measures of accuracy, each through the public `match`. docs/benchmarks.md defines them.
import { createMatcher } from '../../src/index.ts'

export const percent = (count, total) => `${((100 * count) / total).toFixed(1)} %`

/** Each query with its result, against a library of these entries. */
export async function answers(library, queries, optionsOf = () => ({})) {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(library)
  const answered = []
  for (const query of queries) answered.push({ query, ...(await matcher.match(query.shape, optionsOf(query))) })
  await matcher.dispose()
  return answered
}

/** How many of each answer's first `count` matches have the query's label. */
export const hits = (answered, count) =>
  answered.map(({ query, matches }) => matches.slice(0, count).filter(({ label }) => label === query.label).length)

export const sum = (values) => values.reduce((a, b) => a + b, 0)
export const within = (answered, count) => percent(hits(answered, count).filter(Boolean).length, answered.length)

/** The entries whose place within their class passes the test, and the rest. */
export function split(entries, isLibrary) {
  const seen = new Map()
  const parts = [[], []]
  for (const entry of entries) {
    seen.set(entry.label, (seen.get(entry.label) ?? -1) + 1)
    const classIndex = [...seen.keys()].indexOf(entry.label)
    parts[isLibrary(seen.get(entry.label), classIndex, entry) ? 0 : 1].push(entry)
  }
  return parts
}

export async function bullseye(entries, options = {}) {
  const classSize = entries.length / new Set(entries.map(({ label }) => label)).size
  const answered = await answers(entries, entries, () => ({ k: 2 * classSize, ...options }))
  return percent(sum(hits(answered, 2 * classSize)), entries.length * classSize)
}

/** Bullseye and leave one out, from each query's distances to all entries. */
export function scorer(entries) {
  const classSize = entries.length / new Set(entries.map(({ label }) => label)).size
  let [queries, inBullseye, firsts] = [0, 0, 0]
  return {
    add(q, distances) {
      const order = entries.map((_, i) => i).sort((a, b) => distances[a] - distances[b])
      const isAlike = (i) => entries[i].label === entries[q].label
      inBullseye += order.slice(0, 2 * classSize).filter(isAlike).length
      firsts += Number(isAlike(order.find((i) => i !== q)))
      queries++
    },
    figures: () => [percent(inBullseye, queries * classSize), percent(firsts, queries)],
  }
}

export async function bullseyeOfPairs(entries) {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(entries)
  const { values } = await matcher.distances()
  await matcher.dispose()
  const { add, figures } = scorer(entries)
  entries.forEach((_, q) => add(q, values.subarray(q * entries.length)))
  return figures()[0]
}

export const leftOut = (entries, options = {}) => answers(entries, entries, ({ id }) => ({ exclude: [id], ...options }))

export async function gestures(entries) {
  const answered = []
  for (const writer of new Set(entries.map((entry) => entry.writer))) {
    const others = entries.filter((entry) => entry.writer !== writer)
    const library = others.filter((a) => others.find((b) => a.writer === b.writer && a.label === b.label) === a)
    const own = entries.filter((entry) => entry.writer === writer)
    answered.push(...(await answers(library, own, () => ({ rotation: 45, mirror: false }))))
  }
  return answered
}

/** `classes` and `half` (each 0 or 1) say which classes are the library, and which half of each. */
export async function unknowns(entries, classes, half) {
  const [library, queries] = split(entries, (place, index) => index % 2 === classes && Math.floor(place / 10) === half)
  const labels = new Set(library.map(({ label }) => label))
  const answered = await answers(library, queries)
  const [known, strangers] = [true, false].map((is) => answered.filter(({ query }) => labels.has(query.label) === is))
  return {
    right: known.filter(({ query, label }) => label === query.label).length / known.length,
    refused: strangers.filter(({ label }) => label === null).length / strangers.length,
  }
}
