import { expect, test } from 'vitest'
import * as layout from '../../src/methods/cascade/kernels/constants.ts'
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { holding } from '../../src/backend/backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { BASIS } from '../../src/methods/cascade/basis.ts'
import { ANY_POSE, compareSteps, WARP_PENALTY } from '../../src/methods/cascade/compare.ts'
import { describe, TRACKS } from '../../src/methods/cascade/describe.ts'
import { Descriptions } from '../../src/methods/cascade/descriptions.ts'
import { warpCost } from '../reference/warp.ts'
import { randomFigures } from '../sks/library.ts'

const trackOf = (row, { at, points }) =>
  Array.from({ length: points }, (_, i) =>
    Array.from(new Int8Array(row.buffer, at + i * layout.TRACK_CHANNELS, layout.TRACK_CHANNELS)),
  )

test('the alignment kernel gives the costs of plain time warping from every start', async () => {
  const heap = await Heap.create()
  const [query, ...models] = randomFigures(5).map((figure) => describe(heap, figure, BASIS))
  const library = new Descriptions(heap)
  for (const row of models) library.append(row)
  const { align, evidence } = compareSteps(library.details, [query], holding(Int32Array.of(0, 1, 2, 3)), 4, ANY_POSE)
  const [verdicts] = await new CpuBackend(heap).run(align, [evidence])
  for (const [m, model] of models.entries()) {
    for (const [t, track] of TRACKS.entries()) {
      const cost = (verdicts[m * layout.EVIDENCE_WORDS + 2 * t] >>> 8) / layout.PRIOR_UNIT
      expect(cost).toBe(
        warpCost(trackOf(query, track), trackOf(model, track), {
          starts: layout.STARTS,
          band: track.band,
          penalty: WARP_PENALTY,
        }),
      )
    }
  }
})
