import { EDGE_MARGIN, GRADIENT_BITS, OFFSET_STEPS } from './constants'

/** The squared length of each of the four gradients that lie a step across the edge. */
function beside(at: usize, across: i32, down: i32, isUpright: v128): v128 {
  const gradients = v128.bitselect(v128.load(at + across), v128.load(at + down), isUpright)
  return i32x4.dot_i16x8_s(gradients, gradients)
}

/** Twice the root, rounded down. An f32 holds the root of a number below 2²¹ closely enough for that. */
function root(squares: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sqrt(f32x4.convert_i32x4_s(squares)), f32x4.splat(2)))
}

/** See shaders/raster/thin-edges.wgsl. */
export function thinEdges(gradients: usize, edges: usize, width: i32, height: i32, least: i32): void {
  const row = 4 * width
  const mask = i32x4.splat((1 << GRADIENT_BITS) - 1)
  memory.fill(edges, 0, row * height)
  for (let y = EDGE_MARGIN; y < height - EDGE_MARGIN; y++) {
    for (let x = EDGE_MARGIN; x < width - EDGE_MARGIN; x += 4) {
      const at = gradients + 4 * x + y * row
      const gradient = v128.load(at)
      const here = i32x4.dot_i16x8_s(gradient, gradient)
      let isEdge = i32x4.ge_s(here, i32x4.splat(least * least))
      if (!v128.any_true(isEdge)) continue
      const sizes = i16x8.abs(gradient)
      const isUpright = i32x4.ge_s(v128.and(sizes, i32x4.splat(0xffff)), i32x4.shr_u(sizes, 16))
      const before = inline.always(beside(at, -4, -row, isUpright))
      const after = inline.always(beside(at, 4, row, isUpright))
      isEdge = v128.and(isEdge, v128.and(i32x4.gt_s(here, before), i32x4.ge_s(here, after)))
      isEdge = v128.and(isEdge, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(width - EDGE_MARGIN - x)))
      if (!v128.any_true(isEdge)) continue
      const top = inline.always(root(here))
      const rise = i32x4.sub(top, inline.always(root(before)))
      const fall = i32x4.sub(top, inline.always(root(after)))
      const lean = f32x4.convert_i32x4_s(i32x4.mul(i32x4.sub(rise, fall), i32x4.splat(OFFSET_STEPS / 2)))
      const bend = f32x4.convert_i32x4_s(i32x4.max_s(i32x4.add(rise, fall), i32x4.splat(1)))
      const offset = i32x4.shl(i32x4.trunc_sat_f32x4_s(f32x4.div(lean, bend)), 2 * GRADIENT_BITS)
      const packed = v128.or(
        v128.and(gradient, mask),
        i32x4.shl(v128.and(i32x4.shr_u(gradient, 16), mask), GRADIENT_BITS),
      )
      v128.store(edges + 4 * x + y * row, v128.and(v128.or(packed, offset), isEdge))
    }
  }
}
