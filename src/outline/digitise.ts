/**
 * The pixels that a ring passes through, in order, as x, y: a closed 4-connected path, in which a straight edge is a
 * standard line. Pixel (x, y) covers x to x + 1 and y to y + 1.
 */
export function digitise(ring: Float64Array): number[] {
  const pixels: number[] = []
  let x = Math.floor(ring[0])
  let y = Math.floor(ring[1])
  for (let i = 0; i < ring.length; i += 2) {
    const j = (i + 2) % ring.length
    const dx = ring[j] - ring[i]
    const dy = ring[j + 1] - ring[i + 1]
    const endX = Math.floor(ring[j])
    const endY = Math.floor(ring[j + 1])
    while (x !== endX || y !== endY) {
      pixels.push(x, y)
      const toColumn = Math.abs((x + Number(dx > 0) - ring[i]) * dy)
      const toRow = Math.abs((y + Number(dy > 0) - ring[i + 1]) * dx)
      if (y === endY || (x !== endX && toColumn < toRow)) x += Math.sign(dx)
      else y += Math.sign(dy)
    }
  }
  return withoutGrazes(pixels)
}

/** A ring that dips into a pixel and comes straight back would cut every straight segment there. */
function withoutGrazes(pixels: number[]): number[] {
  const n = pixels.length
  const turnsBack = (i: number): boolean => {
    const before = (i + n - 2) % n
    const after = (i + 2) % n
    return pixels[before] === pixels[after] && pixels[before + 1] === pixels[after + 1]
  }
  const kept: number[] = []
  for (let i = 0; i < n; i += 2) {
    // Where it dithers between two pixels, dropping both would break the path.
    if (turnsBack(i) && !turnsBack((i + n - 2) % n) && !turnsBack((i + 2) % n)) continue
    const last = kept.length - 2
    if (last < 0 || kept[last] !== pixels[i] || kept[last + 1] !== pixels[i + 1]) kept.push(pixels[i], pixels[i + 1])
  }
  if (kept.length > 0 && kept[0] === kept.at(-2) && kept[1] === kept.at(-1)) kept.length -= 2
  return kept
}
