import type { Raster, SizedSvg } from '../../raster/raster.ts'
import { pixelsOf } from './canvas.ts'

/** Main thread only. As an image, an SVG runs no script and loads nothing. */
export async function renderSvg({ text, ...size }: SizedSvg): Promise<Raster> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }))
  try {
    await image.decode()
    return { ...size, ...pixelsOf(image, size) }
  } finally {
    URL.revokeObjectURL(image.src)
  }
}
