/** The words of a `Bitmap` of the bytes that exceed `limit`. */
export function bitsAbove(values: usize, bits: usize, width: i32, height: i32, limit: i32): void {
  const limits = i8x16.splat(<i8>limit)
  for (let y = 0; y < height; y++, values += width) {
    for (let x = 0; x < width; x += 32, bits += 4) {
      const low = i8x16.bitmask(i8x16.gt_u(v128.load(values + x), limits))
      const high = i8x16.bitmask(i8x16.gt_u(v128.load(values + x, 16), limits))
      store<i32>(bits, (low | (high << 16)) & (-1 >>> max(0, x + 32 - width)))
    }
  }
}
