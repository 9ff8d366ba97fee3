import { afterEach, beforeEach, expect, test } from 'vitest'
import { METHOD_NAMES } from '../../src/methods/registry.ts'
import { createMatcher } from '../../src/index.ts'
import { inspect } from '../../src/inspect.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'
import { fuzz, FUZZ_SEED, notFinite, rounds } from '../fuzz.ts'
import { HUGE_SHAPES, oddShape, tangle } from './odd-shapes.ts'

let matcher
beforeEach(async () => {
  matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entriesOf(1))
})
afterEach(() => matcher.dispose())

/** The shape is in the library under the id "odd". A distance of NaN would show as a missing match. */
async function expectFinite(shape, name, methods) {
  for (const method of methods) {
    const asQuery = await inspect(matcher, shape, { method })
    const asModel = await matcher.match(shapeOf(0), { method })
    expect(notFinite([asQuery, asModel]), `${method}: ${name}`).toEqual([])
    expect([asQuery.result.matches.length, asModel.matches.length], `${method}: ${name}`).toEqual([2, 2])
  }
  if (methods.length > 2) expect(notFinite(await matcher.locate(shape)), `locate: ${name}`).toEqual([])
  const { matches } = await matcher.match(shape, { k: 1 })
  expect(matches, name).toMatchObject([{ id: 'odd', score: 1 }])
  const reopened = await createMatcher({ library: await matcher.save() })
  expect(reopened.size).toBe(2)
  await reopened.dispose()
  // The page undoes a removal by adding what `get` gave. Only a shape at the very limit may round to beyond it.
  const [stored] = await matcher.get(['odd'])
  const atTheLimit = /nothing but dots|no extent/
  await matcher.read(stored.shape).catch((error) => expect(error.message, name).toMatch(atTheLimit))
  await matcher.remove(['odd'])
}

/** Each method in turn beside the default, and now and then all of them. */
const methodsOf = (round) => (round % 29 ? ['cascade', METHOD_NAMES[round % METHOD_NAMES.length]] : METHOD_NAMES)

fuzz('odd geometry is refused with a reason, or gives finite results', async () => {
  let accepted = 0
  for (let round = 0; round < rounds(26); round++) {
    const { name, shape } = oddShape(1e6 * (FUZZ_SEED - 1) + round)
    const { failed } = await matcher.add([{ id: 'odd', shape }], { skipBad: true })
    if (failed.length > 0) {
      expect(['empty-shape', 'invalid-shape', 'too-large'], name).toContain(failed[0].error.code)
      await expect(matcher.match(shape), name).rejects.toMatchObject(failed[0].error)
    } else {
      accepted++
      await expectFinite(shape, name, methodsOf(accepted))
    }
  }
  expect(accepted).toBeGreaterThan(rounds(26) / 3)
})

for (const [i, [name, make]] of Object.entries(HUGE_SHAPES).entries())
  fuzz(`${name} gives finite results`, async () => {
    await matcher.add([{ id: 'odd', shape: make() }])
    // Every method starts from the same tidy figure, so it is made only once.
    const [{ shape }] = await matcher.get(['odd'])
    for (let round = 0; round < Math.min(rounds(1), METHOD_NAMES.length); round++) {
      const method = METHOD_NAMES[(i + round) % METHOD_NAMES.length]
      const result = await matcher.match(shape, { method })
      expect([notFinite(result), result.matches.length], method).toEqual([[], 2])
    }
  })

test.each(['rings', 'strokes'])('%s through points in no order are refused, not kept as some other shape', (kind) =>
  expect(matcher.match({ [kind]: [tangle()] })).rejects.toMatchObject({ code: 'too-large' }),
)

// prettier-ignore
test.each([
  ['a figure of eight whose lobes cancel', { points: [[0, 0], [8, 8], [8, 0], [0, 8]] }],
  ['a sliver', { points: [[0, 0], [1000, 0], [500, 0.1]] }],
  ['a frame as thin as a hair', { rings: [[[0, 0], [900, 0], [0, 900]], [[0.001, 0.001], [899.99, 0.001], [0.001, 899.99]]] }],
  ['a dot beside a line', { strokes: [[[5, 9]], [[0, 0], [9, 0]]] }],
])('%s gives finite results under every method', async (name, shape) => {
  await matcher.add([{ id: 'odd', shape }])
  await expectFinite(shape, name, METHOD_NAMES)
})

// prettier-ignore
test.each([
  [{ strokes: [[[0, 0]], [[5, 5]]] }, /dots/],
  [{ strokes: [[[0, 0], [1e-4, 0]], [[50, 50]]] }, /dots/],
  [{ points: [[0, 0], [1e-80, 0], [0, 1e-80]] }, /Scale it up/],
  [{ points: [[1e15, 0], [1e15 - 9, 0], [1e15, 9]] }, /nearer to the origin/],
])('%j is refused', (shape, message) =>
  expect(matcher.match(shape)).rejects.toMatchObject({ code: 'empty-shape', message: expect.stringMatching(message) }),
)
