import { identify } from '../input/formats/decode.ts'
import { isSvg } from '../input/formats/svg.ts'
import { specimensIn, textOf } from '../input/text/outline-text.ts'
import { mediaTypeOf } from '../platform/headers/sniff.ts'
import type { Contents } from './contents.ts'
import { labelTableIn } from './label-table.ts'

/** Other signatures are too short to trust: any text that starts with G looks like a video stream. */
const MEDIA = /^image\/|pdf|postscript|photoshop|zip|shapevote/

/** Throws for bytes that are neither a picture, nor outlines, nor a table of labels. */
export async function readContents(bytes: Uint8Array): Promise<Contents> {
  const type = mediaTypeOf(bytes)
  const text = MEDIA.test(type ?? '') ? undefined : textOf(bytes, type)
  if (text === undefined || isSvg(text)) return identify(bytes).then(() => ({}))
  try {
    return { specimens: await specimensIn(text) }
  } catch (error) {
    const table = (error as { code?: string }).code === 'unsupported-format' && labelTableIn(text)
    if (!table) throw error
    return { table }
  }
}
