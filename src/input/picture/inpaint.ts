/**
 * Fills in a smooth surface where `known` is 0, by the pull-push method (Gortler et al. 1996): known values are averaged
 * down a pyramid, and the gaps are interpolated on the way back. `values` has `channels` numbers a cell, and is changed.
 */
export function inpaint(values: Float32Array, known: Uint8Array, width: number, channels: number): Float32Array {
  if (!known.includes(0) || known.length === 1) return values
  const height = known.length / width
  const columns = Math.ceil(width / 2)
  const rows = Math.ceil(height / 2)
  const coarse = new Float32Array(columns * rows * channels)
  const counts = new Uint8Array(columns * rows)
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (known[i] === 0) continue
      const cell = (y >> 1) * columns + (x >> 1)
      const share = 1 / ++counts[cell]
      for (let c = 0, j = cell * channels; c < channels; c++, j++)
        coarse[j] += share * (values[i * channels + c] - coarse[j])
    }
  }
  inpaint(coarse, counts, columns, channels)

  const neighbour = (at: number, size: number) => Math.max(0, Math.min(size - 1, (at >> 1) + (at & 1 ? 1 : -1)))
  for (let y = 0, i = 0; y < height; y++) {
    const row = (y >> 1) * columns * channels
    const nextRow = neighbour(y, rows) * columns * channels
    for (let x = 0; x < width; x++, i++) {
      if (known[i] !== 0) continue
      for (
        let c = 0, near = (x >> 1) * channels, far = neighbour(x, columns) * channels;
        c < channels;
        c++, near++, far++
      ) {
        const sum = 9 * coarse[row + near] + 3 * (coarse[row + far] + coarse[nextRow + near]) + coarse[nextRow + far]
        values[i * channels + c] = sum / 16
      }
    }
  }
  return values
}
