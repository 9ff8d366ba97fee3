import { describe, expect, test } from 'vitest'
import { diagramEntries } from '../scripts/libraries/diagram.ts'
import { filledRings } from '../scripts/libraries/icon-sets.ts'
import { iconEntries } from '../scripts/libraries/icons.ts'
import { silhouettes } from '../scripts/libraries/silhouettes.ts'
import { starterEntries, THEMES } from '../scripts/libraries/starter.ts'
import { readGeometry } from '../src/input/geometry.ts'
import { filledArea } from '../src/outline/measure.ts'
import { pareDown } from '../src/outline/pare-down.ts'

const starter = starterEntries()
const icons = iconEntries()

describe.each([
  ['starter', starter],
  ['diagram', diagramEntries()],
  ['icon', icons],
])('the %s library', (_, entries) => {
  test('has no id and no shape twice', () => {
    expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length)
    expect(new Set(entries.map(({ shape }) => JSON.stringify(shape))).size).toBe(entries.length)
  })

  test('has labels in plain words', () => {
    expect(entries.map(({ label }) => label).filter((label) => !/^[a-z\d]+([ -][a-z\d]+)*$/.test(label))).toEqual([])
  })

  test('has only valid shapes', () => {
    for (const { id, shape } of entries) expect(() => pareDown(readGeometry(shape)), id).not.toThrow()
  }, 60_000)
})

test('the starter library has at least 110 labels, each in one theme, and stays small', () => {
  const labels = THEMES.flatMap(Object.keys)
  expect(new Set(labels).size).toBe(labels.length)
  expect(labels.length).toBeGreaterThanOrEqual(110)
  expect(labels).toEqual(expect.arrayContaining(Object.keys(silhouettes)))
  expect(starter.length).toBeLessThanOrEqual(1800)
})

test('every starter label is drawn in many ways, and the plainest in a few', () => {
  const few = THEMES.flatMap(Object.entries).filter(([, ways]) => ways.length < 9)
  expect(few.map(([label]) => label)).toEqual(['circle', 'square', 'line'])
})

test('the icon library has thousands of icons, without badges, letters or logos', () => {
  const ids = icons.map(({ id }) => id)
  expect(ids.length).toBeGreaterThan(4000)
  expect(ids).toEqual(expect.arrayContaining(['mdi:bell', 'ph:acorn-fill']))
  for (const id of ['mdi:bell-off', 'mdi:bell-plus', 'mdi:alpha-a', 'mdi:github', 'ph:github-logo-fill']) {
    expect(ids).not.toContain(id)
  }
})

test.each([
  ['overlapping subpaths are merged', 'M0 0H6V10H0ZM4 0H10V10H4Z', 1],
  ['an inner subpath that runs the same way is no hole', 'M0 0H10V10H0ZM2 2H7V7H2Z', 1],
  ['an inner subpath that runs the other way is a hole', 'M0 0H10V10H0ZM2 2V7H7V2Z', 0.75],
])('in an icon, %s', (_, data, share) => {
  const area = (path) => filledArea(readGeometry({ rings: filledRings(path, 10) }).paths)
  expect(area(data) / area('M0 0H10V10H0Z')).toBeCloseTo(share, 1)
})
