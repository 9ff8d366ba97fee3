/** See shaders/heatmap.wgsl. */
export function heatmap(
  query: usize,
  posed: usize,
  gaussians: usize,
  cells: usize,
  points: i32,
  size: i32,
  reach: i32,
): void {
  const agreements = gaussians + 4 * (reach + 1)
  for (let m = 0; m < 2 * points; m++) {
    const accumulator = cells + 4 * (m / points) * size * size
    for (let q = 0; q < points; q++) {
      const turn = (load<i32>(query + 12 * q, 8) - load<i32>(posed + 12 * m, 8)) & 31
      const agreement = load<i32>(agreements + 4 * turn)
      if (agreement == 0) continue
      const x = load<i32>(query + 12 * q) - load<i32>(posed + 12 * m)
      const y = load<i32>(query + 12 * q, 4) - load<i32>(posed + 12 * m, 4)
      const lastColumn = min(size - 1, (x + reach) >> 3)
      for (let row = max(0, (y - reach + 7) >> 3); row <= min(size - 1, (y + reach) >> 3); row++) {
        const across = agreement * load<i32>(gaussians + 4 * abs(8 * row - y))
        for (let column = max(0, (x - reach + 7) >> 3); column <= lastColumn; column++) {
          const at = accumulator + 4 * (row * size + column)
          store<i32>(at, load<i32>(at) + ((across * load<i32>(gaussians + 4 * abs(8 * column - x))) >> 12))
        }
      }
    }
  }
}
