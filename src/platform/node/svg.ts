import sharp from 'sharp'
import type { Raster, SizedSvg } from '../../raster/raster.ts'

/** Given bytes and no path, librsvg has nowhere to resolve a link from, so it opens no file; it never runs scripts. */
export async function renderSvg({ text, ...size }: SizedSvg): Promise<Raster> {
  const drawing = sharp(Buffer.from(text)).resize(size.width, size.height, { fit: 'fill' })
  return { ...size, data: await drawing.ensureAlpha().raw().toBuffer() }
}
