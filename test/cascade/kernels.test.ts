import { expect, test } from 'vitest'
import { holding } from '../../src/backend/backend.ts'
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { BASIS } from '../../src/methods/cascade/basis.ts'
import { ANY_POSE, compareSteps } from '../../src/methods/cascade/compare.ts'
import { describe } from '../../src/methods/cascade/describe.ts'
import { Descriptions } from '../../src/methods/cascade/descriptions.ts'
import { heatmaps } from '../../src/methods/cascade/heatmaps.ts'
import { TX, TY, unitInk, X, Y } from '../../src/methods/cascade/ink.ts'
import * as layout from '../../src/methods/cascade/kernels/constants.ts'
import { chain, transformPoint } from '../../src/outline/matrix.ts'
import { centreVoteAt, signatureGap, voteShortfall } from '../reference/cascade.ts'
import { randomFigures } from '../sks/library.ts'

const heap = await Heap.create()
const cpu = new CpuBackend(heap)
const figures = randomFigures(4)
const [query, ...models] = figures.map((figure) => describe(heap, figure, BASIS))
const library = new Descriptions(heap)
for (const row of models) library.append(row)

test('the sieve gives the squared distances between signatures, and 0 for a skipped slot', async () => {
  const signatureOf = (row) => new Int8Array(row.buffer, layout.DESCRIPTION_BYTES, layout.SIGNATURE_BYTES)
  const farthest = query.slice()
  signatureOf(farthest).forEach((value, i, all) => (all[i] = value < 0 ? 127 : -127))
  for (const row of [query, farthest]) {
    const { steps, keys } = library.sieve([row], [[[1]]])
    const [found] = await cpu.run(steps, [keys])
    expect(found[1]).toBe(0)
    for (const slot of [0, 2]) {
      expect(~found[slot] >>> layout.TIE_BITS).toBe(signatureGap(signatureOf(row), signatureOf(models[slot])))
    }
  }
})

test('the turn vote is the plain Gaussian vote at its best turn, mirrored too', async () => {
  const inkOf = (row) => new Uint16Array(row.buffer, layout.INK_AT, layout.INK_POINTS)
  const selfVoteOf = (row) => new Int32Array(row.buffer, layout.SELF_VOTE_AT, 1)[0]
  const { vote, evidence } = compareSteps(library.details, [query], holding(Int32Array.of(0, 1, 2)), 3, ANY_POSE)
  const [verdicts] = await cpu.run(vote, [evidence])
  for (const [m, model] of models.entries()) {
    for (const mirrored of [0, 1]) {
      const cost = (verdicts[m * layout.EVIDENCE_WORDS + 4 + mirrored] >>> 8) / layout.PRIOR_UNIT
      const expected = voteShortfall(inkOf(query), inkOf(model), mirrored)
      expect(expected).toBeGreaterThan(0.02)
      expect(cost / (selfVoteOf(query) + selfVoteOf(model))).toBeCloseTo(expected, 2)
    }
  }
})

test('both heatmaps are the plain vote for the centre', async () => {
  const [drawn, posed] = figures.slice(0, 2).map(unitInk)
  const pointsOf = ({ ink }, sign) =>
    Array.from({ length: layout.INK_POINTS }, (_, i) => ({
      x: sign * ink[X + i],
      y: sign * ink[Y + i],
      tangent: Math.atan2(ink[TY + i], ink[TX + i]),
    }))
  const [voters, offsets] = [pointsOf(drawn, 1), pointsOf(posed, 1)]
  const full = (centreVoteAt(voters, voters, 0, 0) + centreVoteAt(offsets, offsets, 0, 0)) / 2
  const { accumulators, size, cellToQuery } = await heatmaps(drawn, posed.ink, drawn.frame, cpu)
  for (const [a, { values }] of accumulators.entries()) {
    for (let cell = 0; cell < values.length; cell += 61) {
      const [x, y] = transformPoint(chain(cellToQuery, drawn.toUnit), cell % size, Math.floor(cell / size))
      const expected = centreVoteAt(voters, pointsOf(posed, a ? -1 : 1), x, y) / full
      expect(Math.abs(values[cell] - expected)).toBeLessThan(0.02)
    }
  }
})
