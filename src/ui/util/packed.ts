import type { Outline, Point } from '../../index.ts'
import type { Packed } from '../../inspect.ts'
import { pathsOf } from './outline-path.ts'

export type { Packed }

export const flatsOf = (packed: Packed) => ('rings' in packed ? packed.rings : packed.strokes)

/** For an outline that was drawn or corrected in the page, and is to be stored. */
export function pack(outline: Outline): Packed {
  const paths = pathsOf(outline).map((path) => new Float64Array(path.flat()))
  return 'rings' in outline ? { rings: paths } : { strokes: paths }
}

/** For drawing. */
export function unpack(packed: Packed): Outline {
  const paths = flatsOf(packed).map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, i): Point => [flat[2 * i], flat[2 * i + 1]]),
  )
  return 'rings' in packed ? { rings: paths } : { strokes: paths }
}

export const isPacked = (outline: Outline | Packed): outline is Packed =>
  ArrayBuffer.isView(Object.values(outline)[0][0])

/** To single precision, in which some stored outlines are. */
export function areSameOutline(a: Packed, b: Packed): boolean {
  const [first, second] = [flatsOf(a), flatsOf(b)]
  const isSame = (flat: (typeof first)[0], p: number) =>
    flat.length === second[p].length && flat.every((value, i) => Math.fround(value) === Math.fround(second[p][i]))
  return first.length === second.length && first.every(isSame)
}
