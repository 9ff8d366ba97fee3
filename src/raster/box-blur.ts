/** The mean of the cells within `radius` of each cell, across and down. The border's values continue beyond it. */
export function boxBlur(values: Float32Array, width: number, radius: number): Float32Array {
  return blurAndTranspose(blurAndTranspose(values, width, radius), values.length / width, radius)
}

function blurAndTranspose(values: Float32Array, width: number, radius: number): Float32Array {
  const height = values.length / width
  const means = new Float32Array(values.length)
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let sum = 0
    for (let x = -radius; x <= radius; x++) sum += values[row + Math.max(0, Math.min(width - 1, x))]
    for (let x = 0; x < width; x++) {
      means[x * height + y] = sum / (2 * radius + 1)
      sum += values[row + Math.min(width - 1, x + radius + 1)] - values[row + Math.max(0, x - radius)]
    }
  }
  return means
}
