import { holding, type Backend, type Scratch } from '../../backend/backend.ts'
import { CANDIDATE_WORDS, CONTOUR_POINTS, TILE_SIDE, VOTE_KEYS, VOTE_PEAKS } from './kernels/constants.ts'
import type { Settings } from '../../library/method.ts'
import { Ballot, type Round } from './ballot.ts'
import type { Digitised } from './contour.ts'
import type { Models } from './models.ts'
import { NO_POSE } from './packing.ts'
import { FULL_VOTE } from './parameters.ts'
import { startingPose } from './pose.ts'

export interface Target {
  outline: Digitised
  skips(slot: number): boolean
}

/** A model's highest accumulator cell (equation 3.11). */
export interface Peak {
  slot: number
  score: number
  pose: number
}

/** Equation 3.6 on the 5 × 5 window, with every point. */
const WINDOW: Round = { samples: CONTOUR_POINTS, side: TILE_SIDE, step: 1, margin: 0 }

// A search screens the library, votes roughly on the leaders, and ends with `WINDOW` on the last few. The sample counts,
// margins and list lengths were cut as far as the SKS benchmark's comparison with the oracle safely allows.
const AT_CENTRE: [Round, Round] = [
  { samples: 64, side: 1, step: 1, margin: 0.2 },
  { samples: 160, side: 1, step: 1, margin: 0.07 },
]
/** 35 cells at a step of 8 span the thesis's whole accumulator, which is 2√2 radii wide. */
const EVERYWHERE: [Round, Round] = [
  { samples: 48, side: 35, step: 8, margin: 0.2 },
  { samples: 128, side: TILE_SIDE, step: 3, margin: 0.08 },
]
const leaders = (k: number): number => 3 * k + 30
const finalists = (k: number): number => k + 3 + (k >> 2)

/** The most pairs in one run. A GPU that is kept busy for seconds is taken for hung, and reset. */
const MOST_FINALISTS = 2 ** 15
const MOST_SCREENED = { window: 2 ** 18, full: 2 ** 13 }

/** The `k` best peaks of each target, best first. One read-back serves as many targets as fit. */
export async function search(
  models: Models,
  targets: Target[],
  k: number,
  settings: Settings,
  backend: Backend,
): Promise<Peak[][]> {
  const slots = models.frames.length
  if (slots === 0) return targets.map(() => [])
  // In a small library it is the contours that take up the memory.
  const screened = MOST_SCREENED[settings.accumulator] / Math.max(slots, CONTOUR_POINTS / CANDIDATE_WORDS)
  const size = Math.ceil(Math.min(screened, MOST_FINALISTS / Math.min(slots, finalists(k))))
  const peaks: Peak[][] = []
  for (let from = 0; from < targets.length; from += size) {
    peaks.push(...(await searchBatch(models, targets.slice(from, from + size), k, settings, backend)))
  }
  return peaks
}

async function searchBatch(models: Models, targets: Target[], k: number, settings: Settings, backend: Backend) {
  const slots = models.frames.length
  const ballot = new Ballot(
    models,
    targets.map(({ outline }) => outline),
    settings,
  )
  const starts = candidatesOf(models, targets, settings)
  // The whole accumulator is climbed from its highest coarse cell, which might miss a narrow peak in the window.
  const plans = settings.accumulator === 'full' ? [AT_CENTRE, EVERYWHERE] : [AT_CENTRE]
  const read = plans.flatMap(([coarse, rough]): Scratch[] => {
    const candidates = holding(starts)
    const leading = ballot.select(candidates, slots, ballot.screen(candidates, slots, coarse), leaders(k))
    const final = ballot.select(candidates, slots, ballot.vote(leading, rough, VOTE_KEYS), finalists(k))
    return [final.chosen, ballot.vote(final, WINDOW, VOTE_PEAKS)]
  })
  const blocks = await backend.run(ballot.steps, read)

  const keep = blocks[0].length / targets.length
  return targets.map(({ outline }, q) => {
    const best = new Map<number, Peak>()
    for (let plan = 0; plan < plans.length; plan++) {
      const [chosen, results] = blocks.slice(2 * plan)
      for (let job = q * keep; job < (q + 1) * keep && chosen[job] >= 0; job++) {
        const slot = chosen[job]
        const score = (results[2 * job] - 1) / (FULL_VOTE * (outline.pixels.length / 2))
        if (score > (best.get(slot)?.score ?? -1)) best.set(slot, { slot, score, pose: results[2 * job + 1] })
      }
    }
    return bestFirst([...best.values()], k)
  })
}

export const bestFirst = (peaks: Peak[], k: number): Peak[] =>
  peaks.sort((a, b) => b.score - a.score || a.slot - b.slot).slice(0, k)

function candidatesOf({ frames }: Models, targets: Target[], settings: Settings): Int32Array {
  const candidates = new Int32Array(targets.length * frames.length * CANDIDATE_WORDS).fill(NO_POSE)
  let at = 0
  for (const { outline, skips } of targets) {
    for (let slot = 0; slot < frames.length; slot++, at += CANDIDATE_WORDS) {
      candidates[at] = slot
      if (skips(slot)) continue
      for (let p = 0; p < 4; p++) candidates[at + 1 + p] = startingPose(outline.frame, frames[slot], p, settings)
    }
  }
  return candidates
}
