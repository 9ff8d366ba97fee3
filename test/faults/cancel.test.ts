// Work is stopped at its nth check of the signal, so a seed gives the same moments on any machine.
import { afterEach, expect, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'
import { fuzz, FUZZ_SEED, rounds } from '../fuzz.ts'

afterEach(() => vi.restoreAllMocks())

/** Resolves with the code that the work fails with, if any. */
async function stoppedAt(moment, stop, work) {
  const { throwIfAborted } = AbortSignal.prototype
  const checks = vi.spyOn(AbortSignal.prototype, 'throwIfAborted').mockImplementation(function () {
    if (moment-- === 0) stop()
    throwIfAborted.call(this)
  })
  const code = await work().then(
    () => null,
    (error) => error.code ?? error,
  )
  checks.mockRestore()
  return code
}

async function matcherOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entries)
  return matcher
}

const QUERIES = [shapeOf(0), shapeOf(70), shapeOf(1000)]
const POOL = entriesOf(140)

fuzz('after changes and batches cancelled at any moment, a matcher answers as a fresh one does', async () => {
  const random = seededRandom(FUZZ_SEED)
  const below = (limit) => Math.floor(random() * limit)
  const held = new Set(POOL.slice(0, 60))
  const matcher = await matcherOf([...held])
  const codes = new Set()
  for (let round = 0; round < rounds(30); round++) {
    const controller = new AbortController()
    const { signal } = controller
    const cancelAt = async (moment, work) => {
      const code = await stoppedAt(moment, () => controller.abort(), work)
      codes.add(code)
      return code
    }
    if (round % 3 < 2) {
      const some = POOL.filter((entry) => !held.has(entry) && random() < 0.2)
      // An add checks about twice a shape, and then at each step of finding neighbours.
      if (!(await cancelAt(below(3 * some.length + 12), () => matcher.add(some, { signal }))))
        for (const entry of some) held.add(entry)
    } else {
      // Removing is immediate; it is the next query that mends the neighbour graph.
      const some = [...held].filter(() => random() < 0.2)
      await matcher.remove(some.map(({ id }) => id))
      for (const entry of some) held.delete(entry)
      const batches = [
        () => matcher.matchMany(QUERIES, { signal }),
        () => matcher.matchLibrary({ signal }),
        () => matcher.distances({ signal }),
        () => matcher.match(QUERIES[0], { signal, method: 'sks' }),
        () => matcher.match(QUERIES[0], { signal, method: 'fourier' }),
      ]
      await cancelAt(below(8), batches[below(batches.length)])
    }
    if (round % 10 < 9) continue

    const fresh = await matcherOf([...held])
    expect([matcher.size, await matcher.list()], `round ${round}`).toEqual([held.size, await fresh.list()])
    for (const method of ['cascade', 'sks', 'fourier']) {
      const [answers, expected] = await Promise.all([matcher, fresh].map((one) => one.matchMany(QUERIES, { method })))
      expect(answers, `round ${round}, ${method}`).toEqual(expected)
    }
    await fresh.dispose()
  }
  await matcher.dispose()
  expect(codes).toEqual(new Set([null, 'cancelled']))
})

test.each([0, 5, 12, 19])('disposing at check %i of an add ends it, and all that waits behind it', async (moment) => {
  const matcher = await matcherOf(POOL.slice(0, 8))
  const calls = async () => {
    const waiting = [matcher.add(POOL.slice(8, 16)), matcher.remove(['s0']), matcher.save(), matcher.matchLibrary()]
    const outcomes = await Promise.allSettled(waiting)
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(waiting.map(() => 'disposed'))
  }
  expect(await stoppedAt(moment, matcher.dispose, calls)).toBeNull()
  await matcher.dispose()
})

test('after dispose, every call says so', async () => {
  const matcher = await matcherOf(POOL.slice(0, 1))
  await matcher.dispose()
  const [shape] = QUERIES
  const given = { match: shape, read: shape, locate: shape, trace: shape, matchLibrary: {}, distances: {} }
  for (const [name, call] of Object.entries(matcher)) {
    if (name === 'size' || name === 'dispose') continue
    await expect(call(given[name] ?? []), name).rejects.toMatchObject({ code: 'disposed' })
  }
})
