/** Of four pixels, as i16: red and blue where `shift` is 0, green and alpha where it is 8. */
function channels(at: usize, shift: i32): v128 {
  return shift ? i16x8.shr_u(v128.load(at), 8) : v128.and(v128.load(at), i16x8.splat(255))
}

function difference(at: usize, step: i32, shift: i32): v128 {
  return i16x8.sub(inline.always(channels(at + step, shift)), inline.always(channels(at - step, shift)))
}

/** Of two gradients as pairs of i16, the longer, or else the first. */
function longer(a: v128, b: v128): v128 {
  return v128.bitselect(b, a, i32x4.gt_s(i32x4.dot_i16x8_s(b, b), i32x4.dot_i16x8_s(a, a)))
}

/** Sobel's gradient in the steeper of two channels. */
function steeper(at: usize, row: i32, shift: i32): v128 {
  const falling = inline.always(difference(at, row + 4, shift))
  const rising = inline.always(difference(at, 4 - row, shift))
  const x = i16x8.add(i16x8.add(falling, rising), i16x8.shl(inline.always(difference(at, 4, shift)), 1))
  const y = i16x8.add(i16x8.sub(falling, rising), i16x8.shl(inline.always(difference(at, row, shift)), 1))
  const low = i32x4.splat(0xffff)
  return inline.always(longer(v128.bitselect(x, i32x4.shl(y, 16), low), v128.bitselect(i32x4.shr_u(x, 16), y, low)))
}

/** See shaders/raster/colour-gradient.wgsl. */
export function colourGradient(soft: usize, gradients: usize, width: i32, height: i32): void {
  const row = 4 * width
  for (let i = row + 4, end = row * (height - 1) - 4; i < end; i += 16) {
    const redOrBlue = inline.always(steeper(soft + i, row, 0))
    v128.store(gradients + i, inline.always(longer(redOrBlue, inline.always(steeper(soft + i, row, 8)))))
  }
}
