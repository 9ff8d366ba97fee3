/**
 * One row of blocks, `factor` pixels across and `down` (at most 256) high, as the RGBA of their means. A pixel has
 * `channels` bytes: grey, grey and alpha, RGB or RGBA. `sums` has room for two bytes for each byte of a row, and 32 more.
 */
export function blockMeans(
  samples: usize,
  sums: usize,
  means: usize,
  stride: i32,
  channels: i32,
  width: i32,
  factor: i32,
  down: i32,
): void {
  for (let i = 0; i < width * channels; i += 16) {
    let low = i16x8.splat(0)
    let high = i16x8.splat(0)
    for (let y = 0, at = samples + i; y < down; y++, at += stride) {
      low = i16x8.add(low, v128.load8x8_u(at))
      high = i16x8.add(high, v128.load8x8_u(at, 8))
    }
    v128.store(sums + 2 * i, low)
    v128.store(sums + 2 * i, high, 16)
  }
  // For each of red, green, blue and alpha, the first byte of the lane that holds it.
  const lanes = i32x4.splat(channels < 3 ? 0x04000000 : 0x0c080400)
  const opaque = channels & 1 ? 255 << 24 : 0
  for (let x = 0, at = sums; x < width; x += factor, means += 4) {
    const across = min(factor, width - x)
    let sum = i32x4.splat(0)
    for (let i = 0; i < across; i++, at += 2 * channels) sum = i32x4.add(sum, v128.load16x4_u(at))
    const mean = f32x4.div(f32x4.convert_i32x4_s(sum), f32x4.splat(<f32>(across * down)))
    const rounded = i32x4.trunc_sat_f32x4_s(f32x4.add(mean, f32x4.splat(0.5)))
    store<i32>(means, i32x4.extract_lane(i8x16.swizzle(rounded, lanes), 0) | opaque)
  }
}
