/** A byte for each RGBA pixel: its weighted channels less `origin`, all in 16.16 fixed point. Works four at a time. */
export function projectColours(
  pixels: usize,
  values: usize,
  count: i32,
  red: i32,
  green: i32,
  blue: i32,
  origin: i32,
): void {
  const byte = i32x4.splat(255)
  for (let i = 0; i < count; i += 4) {
    const words = v128.load(pixels + 4 * i)
    const reds = i32x4.mul(v128.and(words, byte), i32x4.splat(red))
    const greens = i32x4.mul(v128.and(i32x4.shr_u(words, 8), byte), i32x4.splat(green))
    const blues = i32x4.mul(v128.and(i32x4.shr_u(words, 16), byte), i32x4.splat(blue))
    const levels = i32x4.shr_s(i32x4.add(i32x4.add(reds, greens), i32x4.sub(blues, i32x4.splat(origin))), 16)
    const shorts = i16x8.narrow_i32x4_s(levels, levels)
    store<i32>(values + i, i32x4.extract_lane(i8x16.narrow_i16x8_u(shorts, shorts), 0))
  }
}
