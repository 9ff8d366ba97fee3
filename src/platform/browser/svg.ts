import type { Pixels } from '../../types.ts'
import { pixelsOf } from './canvas.ts'

/** Main thread only. As an image, an SVG runs no script and loads nothing. */
export async function renderSvg(text: string, width: number, height: number): Promise<Pixels> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }))
  try {
    await image.decode()
    return pixelsOf(image, { width, height })
  } finally {
    URL.revokeObjectURL(image.src)
  }
}
