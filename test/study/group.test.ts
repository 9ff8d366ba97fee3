import { expect, onTestFinished, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { findDuplicates, group } from '../../src/study.ts'
import { checkLibrary } from '../../src/evaluate.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { adjustedRand, kinds } from './kinds.ts'

async function holding(entries) {
  const matcher = await createMatcher({ threads: 1, backend: 'cpu' })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}

const posed = ({ shape, ...entry }, id, matrix) => ({
  ...entry,
  id,
  shape: { rings: shape.rings.map((ring) => transformPath(matrix, ring)) },
})

test('kinds of unequal sizes are found without their number, and each shape has its own cell among its likes', async () => {
  const matcher = await holding(kinds(6, (kind) => [60, 8, 20][kind % 3]))
  await matcher.remove(['0-0', '3-7'])
  const { groups, shapes } = await group(matcher)
  expect([groups, adjustedRand(shapes)]).toEqual([6, 1])
  expect(shapes[0]).toMatchObject({ id: '0-1', group: 1 })
  expect(new Set(shapes.map(({ x, y }) => `${x} ${y}`)).size).toBe(shapes.length)
  const areBeside = (a, b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 2
  const atHome = shapes.filter((shape) =>
    shapes.some((other) => other.label === shape.label && areBeside(shape, other)),
  )
  expect(atHome.length).toBeGreaterThan(0.97 * shapes.length)
  const besides = shapes.flatMap((a) => shapes.filter((b) => areBeside(a, b)).map((b) => a.label === b.label))
  expect(besides.filter(Boolean).length).toBeGreaterThan(0.75 * besides.length)
  expect(await group(matcher)).toEqual({ groups, shapes })
})

test('any number of groups can be asked for, also where no link joins the kinds', async () => {
  const matcher = await holding(kinds(3, () => 45))
  for (const groups of [1, 2, 3, 4, 100, 135]) {
    const { shapes } = await group(matcher, { groups, map: false })
    expect(new Set(shapes.map((shape) => shape.group)).size).toBe(groups)
    if (groups === 3) expect(adjustedRand(shapes)).toBe(1)
  }
  await expect(group(matcher, { groups: 136 })).rejects.toMatchObject({ code: 'invalid-option' })
  await expect(group(matcher, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' })
})

test('one kind is one group, and the smallest sets are sorted too', async () => {
  expect((await group(await holding(kinds(1, () => 80)))).groups).toBe(1)
  expect((await group(await holding(kinds(2, () => 3)))).shapes.map((shape) => shape.group)).toEqual([1, 1, 1, 2, 2, 2])
  expect(adjustedRand((await group(await holding(kinds(6, () => 3)))).shapes)).toBe(1)
  expect((await group(await holding(kinds(1, () => 1)))).shapes).toMatchObject([{ group: 1, x: 0, y: 0 }])
  await expect(group(await holding([]))).rejects.toMatchObject({ code: 'empty-library' })
})

test('copies of a shape are one group, whatever the noise among them', async () => {
  const [first, second] = kinds(2, () => 1)
  const copies = Array.from({ length: 90 }, (_, i) =>
    posed(i < 70 ? first : second, `copy ${i}`, [1 + 0.002 * (i % 3), 0, 0, 1, 0, 0]),
  )
  const { groups, shapes } = await group(await holding(copies), { map: false })
  expect([groups, adjustedRand(shapes)]).toEqual([2, 1])
})

test('left and right are one group, unless a mirror image is another shape', async () => {
  const rights = kinds(4, (kind) => (kind === 3 ? 30 : 0))
  const all = rights.map((entry, i) =>
    i % 2 ? posed({ ...entry, label: 'left' }, entry.id, similarity(0, 1, 0, 0, true)) : entry,
  )
  const matcher = await holding(all)
  expect(adjustedRand((await group(matcher, { groups: 2 })).shapes)).toBeLessThan(0.3)
  expect(adjustedRand((await group(matcher, { mirror: false })).shapes)).toBe(1)
})

test('every copy is listed, though there are more than a shape has links', async () => {
  const entries = kinds(4, () => 6)
  const copies = (entry, count) =>
    Array.from({ length: count }, (_, i) =>
      posed(entry, `${entry.id} ${i}`, similarity(i + 1, 1 + i / 9, i, 0, i % 3 === 0)),
    )
  const matcher = await holding([...entries, ...copies(entries[0], 60), ...copies(entries[9], 1)])
  const sets = await findDuplicates(matcher)
  expect(sets.map((set) => [set[0].id, set.length])).toEqual([
    ['0-0', 61],
    ['1-3', 2],
  ])
  expect((await checkLibrary(matcher)).duplicates).toHaveLength((61 * 60) / 2 + 1)
})
