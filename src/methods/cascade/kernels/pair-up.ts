import { INK_POINTS } from './constants'
import { leastLane } from '../../../backend/kernels/lanes'

const PLANE = 4 * INK_POINTS

/**
 * For each point of one set of ink, the nearest in another, both ways in one pass. A set is four planes of f32: x, y
 * and the unit tangent's x and y. Tangents at right angles add `twist` to a squared distance. `out` gets an i32 for
 * each point of `a` and then of `b`, with the partner's index in its low byte.
 */
export function pairUp(a: usize, b: usize, out: usize, twist: f32): void {
  const highBits = i32x4.splat(~255)
  const far = i32x4.splat(i32.MAX_VALUE)
  const twists = f32x4.splat(twist)
  for (let j = 0; j < PLANE; j += 16) v128.store(out + j, far, PLANE)
  for (let i = 0; i < INK_POINTS; i++) {
    const x = v128.load32_splat(a + 4 * i)
    const y = v128.load32_splat(a + 4 * i, PLANE)
    const tx = v128.load32_splat(a + 4 * i, 2 * PLANE)
    const ty = v128.load32_splat(a + 4 * i, 3 * PLANE)
    let nearest = far
    let indices = i32x4(0, 1, 2, 3)
    for (let j = 0; j < PLANE; j += 16) {
      const dx = f32x4.sub(v128.load(b + j), x)
      const dy = f32x4.sub(v128.load(b + j, PLANE), y)
      const sine = f32x4.sub(f32x4.mul(v128.load(b + j, 2 * PLANE), ty), f32x4.mul(v128.load(b + j, 3 * PLANE), tx))
      const apart = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy))
      // Positive floats order as their bits do, so an index can ride in the lowest.
      const squared = v128.and(highBits, f32x4.add(apart, f32x4.mul(twists, f32x4.mul(sine, sine))))
      nearest = i32x4.min_s(nearest, v128.or(squared, indices))
      indices = i32x4.add(indices, i32x4.splat(4))
      v128.store(out + j, i32x4.min_s(v128.load(out + j, PLANE), v128.or(squared, i32x4.splat(i))), PLANE)
    }
    store<i32>(out + 4 * i, leastLane(nearest))
  }
}
