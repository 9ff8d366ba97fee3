import { toOutline } from '../outline/figure.ts'
import type { Shape } from '../types.ts'
import { checkBytes, MAX_TEXT_BYTES } from '../limits.ts'

/** Enough to get past a byte-order mark and blank lines to the first tag. */
const HEAD_BYTES = 4096
/** Read as UTF-8, text in UTF-16 starts with two replacement characters, and has a NUL beside each letter. */
const MARKUP = /^[\s\0\ufffd]*</
/** How an SVGZ starts, read in the same way. */
const GZIP = '\x1f\ufffd'

/** Workers cannot draw SVG, so a page turns an SVG file into pixels before sending it. Other shapes pass through. */
export async function drawSvg(shape: Shape): Promise<Shape> {
  if (!(shape instanceof Blob || shape instanceof ArrayBuffer || shape instanceof Uint8Array)) return shape
  const head = new Blob([shape.slice(0, HEAD_BYTES) as BlobPart])
  // A file that cannot be read is left for the worker to report.
  const start = await head.text().catch(() => '')
  if (!MARKUP.test(start) && !start.startsWith(GZIP)) return shape
  checkBytes(shape instanceof Blob ? shape.size : shape.byteLength, MAX_TEXT_BYTES)
  const content = await (await import('./formats/decode.ts')).decode(shape)
  return 'data' in content ? content : toOutline(content.figure)
}
