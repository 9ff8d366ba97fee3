import { expect, test } from 'vitest'
import { axisOf, hiddenF, mLayer, outputF } from '../../src/methods/network/gating.ts'
import { layersOf } from '../../src/methods/network/layers.ts'
import network from '../../src/methods/network/network.descriptor.ts'
import { RETINA } from '../../src/methods/network/retina.ts'
import { DIRECTIONS, POOL, s1 } from '../../src/methods/network/v1.ts'
import { ANGLES, SECTOR } from '../../src/methods/network/v4.ts'
import { chain, poseOf, similarity, transformPath, transformPoint } from '../../src/outline/matrix.ts'
import { figureOf, FLAG, randomFigures } from '../sks/library.ts'

const radians = (degrees) => (degrees * Math.PI) / 180
const turned = (ring, degrees, scale = 1) => figureOf(transformPath(similarity(radians(degrees), scale, 7, 3), ring))
const BAR = Float64Array.of(-90, -20, 90, -20, 90, 20, -90, 20)
const degreesApart = (a, b) => Math.abs(Math.asin(Math.sin(a - b))) / radians(1)

test('an edge drives the S1 cell of its direction, the two beside it equally, and no other', () => {
  const image = new Float32Array(RETINA ** 2).fill(1, RETINA ** 2 / 2)
  const at = (RETINA ** 2 + RETINA) / 2
  const [along, beside, ...rest] = s1(image).cells.subarray(at * DIRECTIONS, (at + 1) * DIRECTIONS)
  expect(along).toBeGreaterThan(2 * beside)
  expect(rest).toEqual([0, 0, 0, 0, 0, beside].map((value) => expect.closeTo(value, 4)))
})

test.each([0, 22, 70])("S2 tells an L's edges, convex corners and concave corner apart at %i°", (degrees) => {
  const L = [0, 0, 50, 0, 50, 50, 100, 50, 100, 100, 0, 100]
  const { S2, C1, fixation } = layersOf(turned(Float64Array.from(L), degrees), true)
  /** The mean turn of the cells within one hypercolumn of a point, in steps of 45°. */
  const turnAt = (...point) => {
    const shown = transformPoint(chain(similarity(radians(degrees), 1, 7, 3), fixation), ...point)
    const [x, y] = shown.map((at) => at / POOL + C1.side / 2 - 0.5)
    const near = S2.filter(({ at }) => Math.hypot((at % C1.side) - x, Math.floor(at / C1.side) - y) <= 1)
    const total = near.reduce((sum, { response }) => sum + response, 0)
    return near.reduce((sum, { turn, response }) => sum + turn * response, 0) / total
  }
  for (let i = 0; i < L.length; i += 2) expect(turnAt(L[i], L[i + 1])).toBeCloseTo(i === 4 ? -2 : 2, 0)
  for (const middle of [
    [0, 50],
    [50, 100],
  ])
    expect(turnAt(...middle)).toBeCloseTo(0, 0)
})

test("the F layer finds a bar's axis at any angle, with at most two cells left at each stage", () => {
  for (let degrees = 0; degrees < 180; degrees += 7) {
    const { C1, F } = layersOf(turned(BAR, degrees), true)
    for (const cells of [hiddenF(C1), F]) expect(cells.filter((drive) => drive > 0).length).toBeLessThanOrEqual(2)
    expect(degreesApart(axisOf(F), radians(degrees))).toBeLessThan(5)
  }
})

test('a gate moves C2 round by its own angle, and two gates share it', () => {
  const c2 = new Float32Array(ANGLES * SECTOR)
  c2[5 * SECTOR + 9] = 1
  const active = (hidden) => [...mLayer(c2, outputF(Float64Array.from(hidden))).entries()].filter(([, v]) => v > 1e-6)
  expect(active([0, 0, 1, 0])).toEqual([[SECTOR + 9, expect.closeTo(1)]])
  // An axis of 11.25° lies midway between two gates.
  expect(active([Math.cos(radians(22.5)), Math.sin(radians(22.5)), 0, 0])).toEqual(
    [4, 5].map((sector) => [sector * SECTOR + 9, expect.closeTo(0.5)]),
  )
  expect(active([0, 0, 0, 0])).toEqual([[5 * SECTOR + 9, 1]])
})

test('a turned shape is recognised with the gating on, and not with it off', () => {
  const figures = randomFigures(20)
  const found = (gating) => {
    const { describe, distanceFrom } = network({ gating })
    const units = figures.map((figure) => describe(figure))
    return figures.filter(({ paths }, i) => {
      const distances = units.map(distanceFrom(describe(turned(paths[0], 110)), Math.PI))
      return distances[i] === Math.min(...distances)
    }).length
  }
  expect(found(true)).toBeGreaterThanOrEqual(19)
  expect(found(false)).toBeLessThan(12)
})

test('the pose is the move that was made, and a rotation limit holds', () => {
  const { describe, distanceFrom, fit } = network({ gating: true })
  const unit = describe(figureOf(FLAG))
  expect(distanceFrom(unit, Math.PI)(unit)).toBe(0)
  for (const degrees of [-150, -40, 20, 100]) {
    const query = describe(turned(FLAG, degrees, 2))
    const { angle, scale } = poseOf(fit(query, unit, Math.PI), { x: 0, y: 0 })
    expect(Math.abs(angle - degrees)).toBeLessThan(12)
    expect(scale).toBeCloseTo(2, 1)
    expect(Math.abs(poseOf(fit(query, unit, radians(5)), { x: 0, y: 0 }).angle)).toBeLessThan(5.001)
    expect(distanceFrom(query, radians(5))(unit)).toBeGreaterThan(2 * distanceFrom(query, Math.PI)(unit))
  }
})
