import type { Specimen } from '../input/text/specimens.ts'
import { checkBytes } from '../limits.ts'
import { toOutline, type Figure } from '../outline/figure.ts'
import type { Contents } from './contents.ts'
import type { ShapeFile } from './listing.ts'
import type { NamedFile } from './named-file.ts'

export type Reader = Pick<ShapeFile, 'size' | 'bytes' | 'shape'>

/** A whole file. Without an outline from the listing, the matcher reads it. */
export function fileReader(file: NamedFile, { error }: Contents, figure?: Specimen['figure']): Reader {
  async function shape() {
    if (error) throw error
    if (figure) return geometryOf(checked(figure))
    checkBytes(file.size)
    return file.bytes()
  }
  return { size: file.size, bytes: () => file.bytes(), shape }
}

export const specimenReader = (figure: Specimen['figure']): Reader => ({
  size: figure instanceof Error ? 0 : figure.paths.reduce((sum, path) => sum + path.byteLength, 0),
  bytes: async () => new TextEncoder().encode(JSON.stringify(toOutline(checked(figure)))),
  shape: async () => geometryOf(checked(figure)),
})

function checked(figure: Specimen['figure']): Figure {
  if (figure instanceof Error) throw figure
  return figure
}

const geometryOf = ({ kind, paths }: Figure) => (kind === 'rings' ? { rings: paths } : { strokes: paths })
