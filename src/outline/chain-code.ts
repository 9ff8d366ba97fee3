export type Directions = 4 | 8

/** The step of each 8-direction code (Levner, figure 5): 0 is east, and the codes rise anticlockwise on screen. */
export const STEP_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1)
export const STEP_Y = Int8Array.of(0, -1, -1, -1, 0, 1, 1, 1)

/** The 8-direction code of each step, row by row; halved, the even ones are the 4-direction codes. */
const CODES = [3, 2, 1, 4, -1, 0, 5, 6, 7]

/**
 * Freeman's chain code (Levner, section 3.1) of a closed 4-connected path of x, y pairs, as `digitise` and
 * `followBoundary` give. With 8 directions, each two steps round a corner become one diagonal step.
 */
export function chainCode(path: ArrayLike<number>, directions: Directions): Uint8Array {
  const n = path.length
  const code: number[] = []
  for (let i = 0, next = 2; i < n; i = next, next += 2) {
    const beyond = (i + 4) % n
    const isCorner = i + 4 <= n && path[beyond] !== path[i] && path[beyond + 1] !== path[i + 1]
    if (directions === 8 && isCorner) next += 2
    const step = CODES[3 * (path[(next % n) + 1] - path[i + 1]) + path[next % n] - path[i] + 4]
    if (step >= 0) code.push((step * directions) / 8)
  }
  return Uint8Array.from(code)
}

/** The anticlockwise turn from each link to the next, round the closed chain. Turning the shape leaves it alone. */
export function firstDifference(code: Uint8Array, directions: number): Uint8Array {
  return code.map((link, i) => (code[(i + 1) % code.length] - link + directions) % directions)
}
