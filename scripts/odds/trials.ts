import type { Clues, Questions, Weights } from '../../src/library/confidence.ts'
import type { fit, Observation } from './regression.ts'
import type { World } from './worlds.ts'

/** One query: the method's clues, whether the library has its kind, and whether the label was right. */
export interface Trial {
  clues: Clues
  isKnown: boolean
  isRight: boolean
}

export interface PlayedWorld extends Pick<World, 'habit'> {
  trials: Trial[]
}

/** Such libraries are rare, and their failures would otherwise set the weights for all. */
const RARE: Record<string, Questions<number>> = { copies: { right: 0.1, known: 0.3 }, uneven: { right: 0.1, known: 1 } }

/** In each world the strangers together weigh as much as the other queries, so `known` assumes nothing of their share. */
export function weightsOf(worlds: PlayedWorld[], regression: typeof fit): Weights {
  const [right, known]: Observation[][] = [[], []]
  for (const { trials, habit } of worlds) {
    const weight = RARE[habit ?? ''] ?? { right: 1, known: 1 }
    const members = trials.filter(({ isKnown }) => isKnown).length
    for (const { clues, isKnown, isRight } of trials) {
      if (isKnown) right.push({ clues: clues.right, outcome: isRight, weight: weight.right })
      if (isRight) known.push({ clues: clues.known, outcome: true, weight: weight.known })
      if (!isKnown)
        known.push({ clues: clues.known, outcome: false, weight: (weight.known * members) / (trials.length - members) })
    }
  }
  return { right: regression(right), known: regression(known) }
}
