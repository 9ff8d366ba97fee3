import type { Pixels } from '../../types.ts'
import type { Backdrop } from './backdrop.ts'
import { brightness, squaredTint } from './contrast.ts'
import { quantile, sampleOf } from '../../raster/quantile.ts'

/** A shadow takes away at most this share of the light... */
const DEEPEST = 0.6
/** ...or, where the objects are themselves shades of the background, this share of what they take away. */
const DEEPEST_OF_OBJECTS = 0.7
/** A shadow tints the background by at most this share of its brightness. */
const TINT = 0.04
/** Across two pixels a shadow changes by at most this share of the background's brightness. */
const STEEPEST = 0.1

/**
 * Marks the pixels in the objects' own shadows, which are too narrow for the backdrop to follow: shades of the
 * background that can be reached from it without crossing a sharp edge.
 */
export function shadowsOf({ width, height, data }: Pixels, backdrop: Backdrop, darkening: number): Uint8Array {
  const { grid, side, colours, isPlain, busy } = backdrop
  const isShade = (pixels: Pixels['data'], i: number, cell: number, deepest: number) => {
    const ground = brightness(colours, 4 * cell)
    const loss = 1 - brightness(pixels, i) / ground
    return (
      loss < deepest &&
      loss > -TINT &&
      squaredTint(pixels, i, colours[4 * cell], colours[4 * cell + 1], colours[4 * cell + 2]) < (TINT * ground) ** 2
    )
  }
  const areObjectsShades =
    quantile(
      sampleOf(busy).map((cell) => +isShade(grid.data, 4 * cell, cell, DEEPEST)),
      0.15,
    ) === 1
  const deepest = areObjectsShades ? DEEPEST_OF_OBJECTS * darkening : DEEPEST

  const change = (a: number, b: number) =>
    Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) + Math.abs(data[a + 2] - data[b + 2])
  const shadows = new Uint8Array(width * height)
  const pending: number[] = []
  function reach(x: number, y: number): void {
    const i = y * width + x
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1 || shadows[i]) return
    const cell = Math.floor(y / side) * grid.width + Math.floor(x / side)
    if (isPlain[cell] || !isShade(data, 4 * i, cell, deepest)) return
    const slope = Math.sqrt(change(4 * i - 4, 4 * i + 4) ** 2 + change(4 * (i - width), 4 * (i + width)) ** 2) / 3
    if (slope > STEEPEST * brightness(data, 4 * i)) return
    shadows[i] = 1
    pending.push(x, y)
  }
  for (const cell of busy) {
    if (!(isPlain[cell - 1] || isPlain[cell + 1] || isPlain[cell - grid.width] || isPlain[cell + grid.width])) continue
    reach((cell % grid.width) * side, Math.floor(cell / grid.width) * side)
  }
  while (pending.length > 0) {
    const y = pending.pop()!
    const x = pending.pop()!
    reach(x - 1, y)
    reach(x + 1, y)
    reach(x, y - 1)
    reach(x, y + 1)
  }
  return shadows
}
