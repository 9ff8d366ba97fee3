import type { Backend } from '../backend/backend.ts'
import type { Tick } from '../library/method.ts'
import { chain, poseOf } from '../outline/matrix.ts'
import type { Pose } from '../types.ts'
import { Attention } from './attention.ts'
import { Fitted } from './fitted.ts'
import { confine, limitsOf, type LocateSettings } from './limits.ts'
import { peakAt, peaksOf, type Peak } from './peaks.ts'
import { matrixOf } from './placement.ts'
import { withoutRivals } from './rivals.ts'
import type { Scene } from './scene.ts'
import { Verifier, type Sighting } from './verify.ts'
import { castVotes, votersOf } from './votes.ts'
import type { Wanted } from './wanted.ts'

export interface Outcome {
  /** Best first. No two account for the same edges. */
  sightings: Sighting[]
  peaks: Peak[]
  verifier: Verifier
}

/** A peak's radius is right to within this factor. */
const PEAK_ERROR = 1.3
/** Placements this near, in radii, lead to the same fit: a peak's, and one after the rough rounds. */
const SAME_PEAK = 0.1
const SAME_FIT = 0.05
/** More samples and rounds seldom raise a score from below this share of it. */
const PROMISING = 0.5
/** A copy is looked for only where the lax fit scores this share of the least score. */
const WORTH_CLOSING_IN = 0.03
/** A find with this score puts an end to weak guesses about its edges. */
const SURE = 0.85

export const poseIn = ({ toSource }: Scene, { template, placement }: Sighting): Pose =>
  poseOf(chain(template.toUnit, matrixOf(placement), toSource), template.frame)

/** Votes, tries the peaks from the strongest down and then the `expected` poses, and keeps the best account of each edge. */
export async function search(
  scene: Scene,
  { catalogues, templateOf, choice, coarseness, candidates = [], mostTries = Infinity }: Wanted,
  settings: Pick<LocateSettings, 'angle' | 'scale' | 'mirror' | 'minScore'>,
  backend: Backend,
  tick: Tick,
  expected: Peak[] = [],
): Promise<Outcome> {
  const attention = new Attention(scene)
  const voters = votersOf({ curves: scene.curves, isSided: true }, settings.mirror, coarseness, attention.patchOf)
  let peaks: Peak[] = []
  for (const catalogue of catalogues) {
    await tick()
    peaks = peaks.concat(peaksOf(await castVotes(voters, catalogue, backend)))
  }
  peaks.sort((a, b) => b.support - a.support)
  const tries = peaks.concat(
    expected,
    candidates.map((hit) => peakAt(hit, templateOf(hit.slot)!)),
  )

  const verifier = new Verifier(scene, choice)
  const fitted = new Fitted()
  const sightings: Sighting[] = []
  let tried = 0
  for (const [done, peak] of tries.entries()) {
    if (tried === mostTries) break
    if (!attention.isOpen(peak, voters)) continue
    const { slot, x, y, angle, radius, mirrored } = peak
    const template = templateOf(slot)
    if (!template) continue
    const limits = limitsOf(scene.toSource, template, settings)
    const placement = { x, y, angle, radius, mirrored, swell: 0 }
    confine(placement, limits)
    if (Math.abs(Math.log(placement.radius / radius)) > Math.log(PEAK_ERROR) || fitted.has(slot, placement, SAME_PEAK))
      continue
    // A shape that is nearly round may fit at an allowed angle too, so that is tried, but at no one else's cost.
    if (Math.cos(placement.angle - angle) > Math.cos(SAME_PEAK)) attention.spend(peak, voters)
    tried++
    await tick(done, tries.length)
    if (!verifier.approach(template, placement, limits) || fitted.has(slot, placement, SAME_FIT)) continue
    fitted.add(slot, placement)

    const lax = verifier.sight(
      { slot, template, placement, limits, isLax: true },
      false,
      WORTH_CLOSING_IN * settings.minScore,
    )
    const least = PROMISING * settings.minScore
    for (const sighting of [lax, lax && verifier.sight({ ...lax, isLax: false }, false, least)]) {
      if (!sighting || sighting.score < least) continue
      sightings.push(sighting)
      if (sighting.score > SURE) attention.settle(peak, sighting.explained)
    }
  }
  const kept = await withoutRivals(
    scene,
    sightings,
    (sighting) => verifier.sight(sighting, true, settings.minScore),
    tick,
  )
  return { sightings: kept, peaks, verifier }
}
