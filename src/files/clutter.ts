import { ShapevoteError } from '../errors.ts'
import { MAX_TEXT_BYTES } from '../limits.ts'
import type { NamedFile } from './named-file.ts'

const SYSTEM_NAME = /^(\.|~\$|__MACOSX$|(eh)?thumbs\.db$|desktop\.ini$|Icon\r$)/i
/** A file so named was meant as a shape: if it cannot be read, that is a failure to report. */
const SHAPE_NAME = /\.(a?png|jpe?g|jfif|gif|webp|avif|hei[cf]|jxl|psd|bmp|tiff?|p[bgpn]m|svg|(geo)?json|[ct]sv)$/i

/** Whether an operating system or an editor left this. `names` leads from the folder being read to the file. */
export const isSystemFile = (names: readonly string[]): boolean => names.some((name) => SYSTEM_NAME.test(name))

export const isNamedAsShape = ({ path }: NamedFile): boolean => SHAPE_NAME.test(path)

/** Whether a file found in a folder is something other than a shape, such as a note. */
export async function isStray(file: NamedFile): Promise<boolean> {
  if (isNamedAsShape(file)) return false
  if (file.size === 0 || file.size > MAX_TEXT_BYTES) return true
  const { identify } = await import('../input/formats/decode.ts')
  try {
    await identify(await file.bytes())
    return false
  } catch (error) {
    return error instanceof ShapevoteError && error.code === 'unsupported-format'
  }
}
