import { readGeometry } from '../../../src/input/geometry.ts'
import { ShapeIndex } from '../../../src/locate/shape-index.ts'
import { chain } from '../../../src/outline/matrix.ts'
import { norm } from '../../../src/outline/measure.ts'
import { pareDown } from '../../../src/outline/pare-down.ts'
import { outlineError } from '../scenes.ts'
import type { Trial } from './regression.ts'

export const SETTINGS = { angle: [-180, 180], scale: [0, Infinity], mirror: true } as const
export const tick = async () => {}
/** A fit is right if its outline is everywhere within this share of the width, and wrong beyond the second. */
const [RIGHT, WRONG] = [0.07, 0.1]

const indexes = new Map()

export function wantedOf(library) {
  const key = library.map(({ id }) => id).join()
  if (!indexes.has(key)) {
    const figures = library.map(({ shape }) => pareDown(readGeometry(shape)))
    const store = {
      slots: library.length,
      size: library.length,
      removed: new Set(),
      labels: library.map(({ id, label }) => label ?? id),
      occupied: () => [...library.keys()],
      figure: (slot) => figures[slot],
    }
    indexes.set(key, ShapeIndex.of(store as never, 'full').all(new Set(), tick))
  }
  return indexes.get(key)
}

/** Marks fits as right or wrong. A wrong one on a thing that has a right one is left out, since that would beat it. */
export function trialsOf({ library, like = undefined, truth }, name, fits): Trial[] {
  const things = truth.filter(({ isStranger }) => !isStranger)
  const marked = fits.map(({ slot, template, matrix, placement, clues }) => {
    const piece = library[like ? 0 : slot]
    const radiusOf = (thing) => thing.scale * thing.piece.frame.radius
    const offBy = (thing) => norm(thing.x - placement.x, thing.y - placement.y) / radiusOf(thing)
    const same = things.find(
      (thing) => offBy(thing) < 0.2 && (thing.piece.label ?? thing.piece.id) === (piece.label ?? piece.id),
    )
    const error = same ? outlineError(same, piece, { matrix: chain(template.toUnit, matrix) }) : Infinity
    const under = things.filter((thing) => offBy(thing) < 1 && placement.radius < 1.6 * radiusOf(thing))
    return { clues, same, error, under }
  })
  const found = new Set(marked.filter(({ error }) => error < RIGHT).map(({ same }) => same))
  return marked.flatMap(({ clues, same, error, under }) => {
    if (error < RIGHT) return { clues, thing: `${name} ${things.indexOf(same)}` }
    return error < WRONG || under.some((thing) => found.has(thing)) ? [] : { clues }
  })
}
