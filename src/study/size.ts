import type { Query } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { Figure } from '../outline/figure.ts'
import { frameOf } from '../outline/frame.ts'

/** Neighbouring sizes of hardware are a fifth apart or more, and a scale is known to a few hundredths. */
const USUAL_TOLERANCE = 0.08

/** For each library, the size of the shape in each slot so far. */
const known = new WeakMap<Store, number[]>()

const sizeOf = ({ kind, paths }: Figure): number => frameOf(paths, kind === 'rings').rmsRadius

/** The same queries, passing over the library shapes whose size is off by more than the share `size`. */
export function ofTheirSize(store: Store, queries: Query[], size: true | number, perMm: number): Query[] {
  const sizes = known.get(store) ?? []
  known.set(store, sizes)
  while (sizes.length < store.slots) sizes.push(sizeOf(store.figure(sizes.length)))
  const most = 1 + (size === true ? USUAL_TOLERANCE : size)
  return queries.map((query) => {
    const own = sizeOf(query.figure) / perMm
    const exclude = new Set(query.exclude)
    sizes.forEach((other, slot) => (other > most * own || own > most * other) && exclude.add(slot))
    return { ...query, exclude }
  })
}
