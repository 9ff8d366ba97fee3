// The kernels `lookup` and `poseVote`, with no tree and no hash.
import { CELL_STEPS, FRAGMENT_VOTES, OFFSET_BITS, TURN_CELLS } from '../../src/locate/kernels/constants.ts'

/** A voter's votes, each as x, y, angle, size, shape and weight. */
export function lookup({ description, x, y, axisX, axisY, angle, size, mirrored }, fragments, weights) {
  const flip = mirrored ? -1 : 1
  return fragments
    .map((each) => ({ ...each, squared: description.reduce((sum, v, i) => sum + (v - each.description[i]) ** 2, 0) }))
    .filter(({ squared }) => squared < weights.length)
    .sort((a, b) => a.squared - b.squared)
    .slice(0, FRAGMENT_VOTES)
    .map((each) => [
      x + ((flip * each.along * axisX - each.across * axisY) >> OFFSET_BITS),
      y + ((flip * each.along * axisY + each.across * axisX) >> OFFSET_BITS),
      (angle - flip * each.angle) & (TURN_CELLS * CELL_STEPS - 1),
      size - each.size,
      2 * each.slot + mirrored,
      weights[each.squared],
    ])
}

/** For each such vote, the count of the fullest of the sixteen cells that it reaches. */
export function poseVote(votes, bell, zooms) {
  const counts = new Map()
  const weightOf = (place, side) => bell[Math.abs(side * CELL_STEPS - (place % CELL_STEPS))]
  const cellOf = (place, side) => Math.floor(place / CELL_STEPS) + side
  const reached = votes.map(([x, y, angle, size, shape, weight]) =>
    Array.from({ length: 16 }, (_, corner) => {
      const [right, down, turned, larger] = [0, 1, 2, 3].map((bit) => (corner >> bit) & 1)
      const [u, v] = [x, y].map((place) => (place * zooms[cellOf(size, larger)]) >> 12)
      const key = [
        shape,
        cellOf(size, larger),
        cellOf(angle, turned) % TURN_CELLS,
        cellOf(u, right),
        cellOf(v, down),
      ].join()
      const share = (weight * weightOf(size, larger) * weightOf(angle, turned)) >> 8
      counts.set(key, (counts.get(key) ?? 0) + ((share * weightOf(u, right) * weightOf(v, down)) >> 16))
      return key
    }),
  )
  return reached.map((keys) => Math.max(...keys.map((key) => counts.get(key))))
}
