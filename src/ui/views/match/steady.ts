import type { Answer } from './answer.ts'
import { nearestPoint, pointOf } from './contour.ts'

/** A frame's vote for its label shrinks by this with each later frame. */
const FADING = 0.88
/** A label takes over with this many times the votes of the one shown: on its ninth frame in a row, at the latest. */
const LEAD = 2
/** In a frame's pixels: an outline that has moved less is the same one, seen through the camera's noise. */
const STILL_REACH = 3
/** Every so many points of an outline are checked for having moved. */
const STRIDE = 8

/** Undefined where the frame held no object. */
const labelOf = (answer: Answer | null) => answer?.result.label

function liesOn({ contour }: Answer, other: Answer): boolean {
  const isNear = (i: number) => nearestPoint(other.contour, pointOf(contour, i), STILL_REACH) !== null
  for (let i = 0; i < contour.curvature.length; i += STRIDE) if (!isNear(i)) return false
  return true
}

/** Chooses which of a stream's answers to show, so that one odd frame changes nothing and a still scene stays still. */
export class Steady {
  shown: Answer | null = null
  readonly #votes = new Map<string | null | undefined, number>()

  /** `answer` is null for a frame with no object in it. */
  see(answer: Answer | null): void {
    const [label, shown, votes] = [labelOf(answer), this.shown, this.#votes]
    for (const [other, weight] of votes) votes.set(other, FADING * weight)
    votes.set(label, (votes.get(label) ?? 0) + 1)
    if (label !== labelOf(shown)) {
      if (votes.get(label)! > LEAD * (votes.get(labelOf(shown)) ?? 0)) this.shown = answer
    } else if (answer && !(liesOn(answer, shown!) && liesOn(shown!, answer))) this.shown = answer
  }
}
