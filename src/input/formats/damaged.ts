import { ShapevoteError } from '../../errors.ts'

/** Turns a decoder's own error into one that names the format. */
export async function orDamaged<T>(format: string, decoding: Promise<T>): Promise<T> {
  try {
    return await decoding
  } catch (cause) {
    if (cause instanceof ShapevoteError) throw cause
    const detail = String(cause instanceof Error ? cause.message : cause).split('\n')[0]
    const message = `The ${format} file is damaged or cut short (${detail}). Save or copy it again.`
    throw new ShapevoteError('unreadable-file', message, { cause })
  }
}
