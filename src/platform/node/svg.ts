import sharp from 'sharp'
import type { Pixels } from '../../types.ts'

/**
 * Given bytes and no path, librsvg has nowhere to resolve a link from, so it opens no file; it never runs scripts.
 * Its own limit would refuse a path of 10 MB, so the caller must have checked the work.
 */
export async function renderSvg(text: string, width: number, height: number): Promise<Pixels> {
  const drawing = sharp(Buffer.from(text), { unlimited: true }).resize(width, height, { fit: 'fill' })
  return { width, height, data: await drawing.ensureAlpha().raw().toBuffer() }
}
