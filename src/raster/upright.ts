import type { Values } from './values.ts'

/** Undoes an EXIF orientation: 2 to 4 flip the rows or columns, and 5 to 8 also swap them. */
export function upright(values: Values, orientation = 1): Values {
  if (!(orientation >= 2 && orientation <= 8)) return values
  const { width, height, channels, data } = values
  const swapped = orientation >= 5
  const flipX = [2, 3, 7, 8].includes(orientation)
  const flipY = [3, 4, 6, 7].includes(orientation)
  const turned = data.slice()
  for (let y = 0; y < height; y++) {
    const row = (flipY ? height - 1 - y : y) * width
    for (let x = 0; x < width; x++) {
      const to = (swapped ? x * height + y : y * width + x) * channels
      const from = (row + (flipX ? width - 1 - x : x)) * channels
      for (let c = 0; c < channels; c++) turned[to + c] = data[from + c]
    }
  }
  return { width: swapped ? height : width, height: swapped ? width : height, channels, data: turned }
}
