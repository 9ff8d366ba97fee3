/** See shaders/raster/halve.wgsl. */
export function halve(pixels: usize, half: usize, width: i32, height: i32): void {
  const columns = width >> 1
  for (let y = 0; y < height >> 1; y++) {
    for (let x = 0; x < columns; x += 2) {
      const at = pixels + 8 * (y * width + x)
      const down = v128.not(i8x16.avgr_u(v128.not(v128.load(at)), v128.not(v128.load(at + 4 * width))))
      const means = i8x16.avgr_u(v128.shuffle<i32>(down, down, 0, 2, 0, 2), v128.shuffle<i32>(down, down, 1, 3, 1, 3))
      store<i32>(half + 4 * (y * columns + x), i32x4.extract_lane(means, 0))
      if (x + 1 < columns) store<i32>(half + 4 * (y * columns + x), i32x4.extract_lane(means, 1), 4)
    }
  }
}
