import { interpolateMagma } from 'd3-scale-chromatic'

const SHADES = 256
export const COLOURS = Array.from({ length: SHADES }, (_, i) => interpolateMagma(i / (SHADES - 1)))
const RGBA = new Uint32Array(
  Uint8Array.from(
    COLOURS.flatMap((colour) => `${colour}ff`.match(/\w\w/g)!),
    (hex) => parseInt(hex, 16),
  ).buffer,
)

let cells: OffscreenCanvas | undefined

/** Values from 0 to 1, row by row, as a picture that lasts until the next call. */
export function paintCells(values: ArrayLike<number>, width: number): OffscreenCanvas {
  const height = values.length / width
  if (cells?.width !== width || cells.height !== height) cells = new OffscreenCanvas(width, height)
  const image = new ImageData(width, height)
  const pixels = new Uint32Array(image.data.buffer)
  for (let i = 0; i < pixels.length; i++) pixels[i] = RGBA[Math.round(Math.min(values[i], 1) * (SHADES - 1))]
  cells.getContext('2d')!.putImageData(image, 0, 0)
  return cells
}
