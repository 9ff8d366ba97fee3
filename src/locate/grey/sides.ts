import type { Matrix, Pixels } from '../../types.ts'
import type { Pairs } from '../pairing.ts'

/** The sides of an outline are read this many of its level's pixels from it, at every so many marks. */
const ASIDE = 2.5
const STRIDE = 2
/** In levels of 255, summed over the channels: what noise alone gives. */
const GRAIN = 8

/**
 * How much the colour varies along the smoother side of an outline, over how much it differs across it. A thing has a
 * surface of its own, or lies on one, even where its edge is lost. A chance fit cuts through whatever lies in its way.
 */
export function roughnessOf(
  { count, placed }: Pairs,
  { width, height, data }: Pixels,
  [zoom, , , , left, top]: Matrix,
): number {
  const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value)) | 0
  function pixelBeside(i: number, side: number): number {
    const x = (placed[4 * i] + side * placed[4 * i + 3]) * zoom + left
    const y = (placed[4 * i + 1] - side * placed[4 * i + 2]) * zoom + top
    return 4 * (within(y, height) * width + within(x, width))
  }
  const difference = (a: number, b: number) =>
    Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) + Math.abs(data[a + 2] - data[b + 2])
  let [inner, outer, across] = [0, 0, 0]
  for (let i = 0; i + STRIDE < count; i++) {
    const inside = pixelBeside(i, -ASIDE)
    const outside = pixelBeside(i, ASIDE)
    inner += difference(inside, pixelBeside(i + STRIDE, -ASIDE))
    outer += difference(outside, pixelBeside(i + STRIDE, ASIDE))
    across += difference(inside, outside)
  }
  return (Math.min(inner, outer) + GRAIN * count) / (across + GRAIN * count)
}
