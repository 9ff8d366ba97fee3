import type { Pixels } from '../../types.ts'

/** Black has no hue of its own; with this much added to each channel it is a grey. */
const BLACK = 8
/** Levels added to a brightness before dividing by it, so that noise in the dark does not count as contrast. */
const DARK_LEVELS = 30
/** A change of hue counts this much more than one of brightness, which light alone can cause. */
const TINT_WEIGHT = 2
/** These run for every pixel, where a division costs as much as all the rest. */
const THIRD = 1 / 3

/** The brightness of the pixel that starts at index `i`, as something to divide by. */
export const brightness = (data: Pixels['data'] | Float32Array, i: number): number =>
  (data[i] + data[i + 1] + data[i + 2]) * THIRD + DARK_LEVELS

/** How far the pixel at byte `i` is from every shade of a colour, in levels, squared. */
export function squaredTint(data: Pixels['data'], i: number, red: number, green: number, blue: number): number {
  const r = data[i] + BLACK
  const g = data[i + 1] + BLACK
  const b = data[i + 2] + BLACK
  const along = r * (red + BLACK) + g * (green + BLACK) + b * (blue + BLACK)
  const length = (red + BLACK) ** 2 + (green + BLACK) ** 2 + (blue + BLACK) ** 2
  return (r * r + g * g + b * b - (along * along) / length) * THIRD
}

/** How unlike a cell's background a pixel is: about 1 for black on white. Darkening up to `shadow` does not count. */
export function contrast(data: Pixels['data'], i: number, colours: Float32Array, cell: number, shadow: number): number {
  const red = colours[4 * cell]
  const green = colours[4 * cell + 1]
  const blue = colours[4 * cell + 2]
  const ground = (red + green + blue) * THIRD + DARK_LEVELS
  const own = (data[i] + data[i + 1] + data[i + 2]) * THIRD + DARK_LEVELS
  const scale = 1 / (own > ground ? own : ground)
  const loss = (ground - own) * scale
  const light = loss < 0 ? loss : loss > shadow ? (loss - shadow) / (1 - shadow) : 0
  return Math.sqrt(Math.abs(light * light + (TINT_WEIGHT * scale) ** 2 * squaredTint(data, i, red, green, blue)))
}
