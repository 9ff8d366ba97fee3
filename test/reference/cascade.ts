// The cascade's kernels, written plainly.
import { INK_ANGLES, INK_RINGS, INK_TANGENTS } from '../../src/methods/cascade/kernels/constants.ts'
import { agreement, nearness } from '../../src/methods/cascade/gaussians.ts'
import { RING_WIDTH } from '../../src/methods/cascade/ink.ts'

const sum = (values) => values.reduce((a, b) => a + b, 0)

/** The sieve's distance between two signatures. */
export const signatureGap = (a, b) => sum(Array.from(a, (value, i) => Math.min(127, Math.abs(value - b[i])) ** 2))

/** A packed point of ink as a place and a tangent, after any mirroring and then a turn of so many steps. */
function inkPoint(word, turn = 0, mirrored = false) {
  const sign = mirrored ? -1 : 1
  const radius = ((Math.floor(word / (INK_ANGLES * INK_TANGENTS)) % INK_RINGS) + 0.5) * RING_WIDTH
  const angle = (2 * Math.PI * (sign * (word % INK_ANGLES) + turn)) / INK_ANGLES
  const tangent = angle + (sign * Math.PI * (Math.floor(word / INK_ANGLES) % INK_TANGENTS)) / INK_TANGENTS
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle), tangent }
}

/** Equation 3.14 summed over all pairs of points, with the model at one turn. */
export function voteAt(query, model, turn, mirrored) {
  const voters = Array.from(query, (word) => inkPoint(word))
  const posed = Array.from(model, (word) => inkPoint(word, turn, mirrored))
  const increment = (p, q) => nearness((p.x - q.x) ** 2 + (p.y - q.y) ** 2) * agreement(p.tangent - q.tangent)
  return sum(posed.map((p) => sum(voters.map((q) => increment(p, q)))))
}

/** How far the best turn's vote falls short of what the two shapes give themselves, as a share of that. */
export function voteShortfall(query, model, mirrored) {
  const own = voteAt(query, query, 0, false) + voteAt(model, model, 0, false)
  const votes = Array.from({ length: INK_ANGLES }, (_, turn) => voteAt(query, model, turn, mirrored))
  return 1 - (2 * Math.max(...votes)) / own
}

/** The vote for the centre at one place: every pair of points, weighted by how near that brings them and by their tangents. */
export function centreVoteAt(voters, offsets, x, y) {
  const increment = (p, q) => nearness((q.x - p.x - x) ** 2 + (q.y - p.y - y) ** 2) * agreement(p.tangent - q.tangent)
  return sum(offsets.map((p) => sum(voters.map((q) => increment(p, q)))))
}
