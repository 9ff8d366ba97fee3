import type { Raster } from '../../../raster/raster.ts'
import type { Pixels } from '../../../types.ts'
import type { Box } from './canvas.ts'

/** A sheet shows for this share of the page's size along every side. What is narrower is a frame. */
const SHEET_MARGIN = 0.03

/** The colour of the opaque, even sheet that lies under a drawing, if there is one. */
export function sheetOf({ width, height, data }: Pixels): number[] | undefined {
  const margin = SHEET_MARGIN * Math.min(width, height)
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      if (data[i + 3] < 255) return undefined
      if (Math.min(x, y, width - 1 - x, height - 1 - y) > margin) continue
      if (data[i] !== data[0] || data[i + 1] !== data[1] || data[i + 2] !== data[2]) return undefined
    }
  }
  return [data[0], data[1], data[2]]
}

/** Makes each pixel as opaque as it is unlike the sheet. */
export function liftOffSheet({ data }: Pixels, [red, green, blue]: number[]): void {
  for (let i = 0; i < data.length; i += 4) {
    const unlike = Math.max(Math.abs(data[i] - red), Math.abs(data[i + 1] - green), Math.abs(data[i + 2] - blue))
    data[i + 3] = (data[i + 3] * unlike) / 255
  }
}

/** The box round all ink, with a margin in pixels. */
export function inkBox({ width, height, data, source: { matrix } }: Raster, margin: number): Box | undefined {
  let [left, top, right, bottom] = [width, height, -1, -1]
  for (let y = 0, i = 3; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      if (data[i] === 0) continue
      if (x < left) left = x
      if (x > right) right = x
      if (y < top) top = y
      bottom = y
    }
  }
  if (right < 0) return undefined
  const [across, , , down, x, y] = matrix
  return [
    x + (left - margin) * across,
    y + (top - margin) * down,
    (right - left + 1 + 2 * margin) * across,
    (bottom - top + 1 + 2 * margin) * down,
  ]
}
