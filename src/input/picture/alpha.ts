import type { Pixels } from '../../types.ts'
import type { Cover } from './cover.ts'

/** Alpha that varies by less than this, of 255, is rounding. */
const LEAST_RANGE = 24
/** An even coat of pale paint is part of the object if it makes this share of all the even paint. */
const PALE_SHARE = 0.02
/** An edge or a soft shadow does not stay at one level for this many pixels, both across and down. */
const EVEN_REACH = 4

/** How opaque each pixel is, where the palest even coat of paint is wholly so. Undefined if all are alike. */
export function transparencyOf({ width, height, data }: Pixels): Cover | undefined {
  if (hasOneAlpha(data)) return undefined

  const values = new Uint8Array(width * height)
  const even = new Int32Array(256)
  let least = 255
  let most = 0
  for (let i = 0; i < values.length; i++) {
    const alpha = (values[i] = data[4 * i + 3])
    if (alpha < least) least = alpha
    if (alpha > most) most = alpha
    const up = i - EVEN_REACH * width
    if (alpha > 0 && up >= 0 && alpha === values[i - EVEN_REACH] && alpha === values[up]) even[alpha]++
  }
  if (most - least < LEAST_RANGE) return undefined
  const painted = even.fill(0, 0, least + LEAST_RANGE).reduce((a, b) => a + b)
  const palest = even.findIndex((count) => count > PALE_SHARE * Math.max(painted, values.length / 100))
  const scale = 255 / ((palest < 0 ? most : palest) - least)
  if (scale !== 1) for (let i = 0; i < values.length; i++) values[i] = Math.min(255, (values[i] - least) * scale + 0.5)
  return { width, height, values }
}

function hasOneAlpha(data: Pixels['data']): boolean {
  for (let i = 7; i < data.length; i += 4) if (data[i] !== data[3]) return false
  return true
}
