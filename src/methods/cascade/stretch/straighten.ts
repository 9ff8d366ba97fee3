import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { chain, similarity, transformPath, transformPoint } from '../../../outline/matrix.ts'
import { boundsOf, norm } from '../../../outline/measure.ts'
import type { Matrix } from '../../../types.ts'
import type { Freedom } from '../comparison.ts'

/** No point moves by more than this share of the diagonal, nor by more than so many times the hand's own shake. */
const [MOST_MOVE, SHAKES] = [0.012, 2.5]
const QUARTER = Math.PI / 2

/** Plainer forms of a matrix, the plainest first: upright or not, evenly scaled or not, and never sheared. */
function plainerForms([a, b, c, d]: Matrix): Matrix[] {
  const hand = Math.sign(a * d - b * c)
  const [across, down] = [norm(a, b), norm(c, d)]
  const even = (across + down) / 2
  const turn = Math.atan2(hand * across * b - down * c, hand * across * a + down * d)
  const form = (angle: number, x: number, y: number) => chain([hand * x, 0, 0, y, 0, 0], similarity(angle, 1))
  return [QUARTER * Math.round(turn / QUARTER), turn].flatMap((angle) => [
    form(angle, even, even),
    form(angle, across, down),
  ])
}

/**
 * The pose that a hand most likely meant: a box that is nearly square-cornered or upright is made so. `shake` is the
 * mean gap between the drawing and the model in the given pose.
 */
export function straightened(matrix: Matrix, model: Figure, shake: number, { rotation }: Freedom): Matrix {
  const { x, y, axis, rmsRadius } = frameOf(model.paths, model.kind === 'rings')
  const posed = model.paths.map((path) => transformPath(matrix, path))
  const { left, top, right, bottom } = boundsOf(posed)
  const tolerance = Math.min(MOST_MOVE * norm(right - left, bottom - top), SHAKES * shake)
  const isNear = (other: Matrix) =>
    model.paths.every((path, p) => {
      const moved = transformPath(other, path)
      return moved.every((_, i) => i % 2 || norm(moved[i] - posed[p][i], moved[i + 1] - posed[p][i + 1]) <= tolerance)
    })
  // A shape that is stored aslant has its corners square about its own axis.
  const candidates = (rotation < 45 ? [0] : [0, axis]).flatMap((own) => {
    const toOwn = chain(similarity(0, 1, -x, -y), similarity(-own, 1 / rmsRadius))
    const fromOwn = chain(similarity(own, rmsRadius), matrix)
    return plainerForms(fromOwn).map((form) => chain(toOwn, form, similarity(0, 1, ...transformPoint(matrix, x, y))))
  })
  return candidates.find(isNear) ?? matrix
}
