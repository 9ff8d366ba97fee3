/** 1:2:1 for each byte. The outer mean rounds up and the inner one down, so that the picture grows no lighter. */
function binomial(before: v128, at: v128, after: v128): v128 {
  return i8x16.avgr_u(v128.not(i8x16.avgr_u(v128.not(before), v128.not(after))), at)
}

function across(at: usize): v128 {
  return inline.always(binomial(v128.load(at - 4), v128.load(at), v128.load(at + 4)))
}

/** See shaders/raster/soften.wgsl. */
export function soften(pixels: usize, soft: usize, width: i32, height: i32): void {
  const row = 4 * width
  for (let i = row + 4, end = row * (height - 1) - 4; i < end; i += 16) {
    const above = inline.always(across(pixels + i - row))
    const below = inline.always(across(pixels + i + row))
    v128.store(soft + i, inline.always(binomial(above, inline.always(across(pixels + i)), below)))
  }
}
