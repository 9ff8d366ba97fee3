import { ShapevoteError } from './errors.ts'

/** Above the largest phone cameras (108 megapixels) and an A4 scan at 1200 dpi (139). */
export const MAX_PIXELS = 150_000_000
export const MAX_POINTS = 4_000_000
/** As many as a library holds. */
const MAX_SPECIMENS = 250_000
/** Room for the most pixels as uncompressed RGB. */
export const MAX_FILE_BYTES = 512 * 2 ** 20
/** Room for millions of points, while what is parsed from them still fits in memory. */
export const MAX_TEXT_BYTES = 128 * 2 ** 20
/** A zip file, packed or unpacked. */
export const MAX_ARCHIVE_BYTES = 2000 * 2 ** 20
/** Twice a library of 250,000, since macOS adds a hidden file for each. */
export const MAX_ARCHIVE_FILES = 500_000

export function checkPixels(width: number, height: number): void {
  if (width * height <= MAX_PIXELS) return
  const limit = `the limit is ${MAX_PIXELS / 1e6} megapixels`
  throw new ShapevoteError('too-large', `The picture is ${width} × ${height} pixels; ${limit}. Scale it down.`)
}

export function checkBytes(size: number, limit = MAX_FILE_BYTES, what = 'The file'): void {
  if (size <= limit) return
  const mebibytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MiB`
  throw new ShapevoteError(
    'too-large',
    `${what} takes ${mebibytes(size)}; the limit is ${mebibytes(limit)}. Make it smaller, or split it.`,
  )
}

export function checkPoints(count: number): void {
  if (count <= MAX_POINTS) return
  throw new ShapevoteError('too-large', `The shape has ${count} points; the limit is ${MAX_POINTS}. Simplify it.`)
}

/** For a text that is refused before its points are counted. */
export const tooManyPoints = (): ShapevoteError =>
  new ShapevoteError('too-large', `The file has over ${MAX_POINTS} points, which is the limit. Simplify or split it.`)

export function checkSpecimens(count: number): void {
  if (count <= MAX_SPECIMENS) return
  throw new ShapevoteError('too-large', `The file has over ${MAX_SPECIMENS} specimens, which is the limit. Split it.`)
}
