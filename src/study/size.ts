import type { Query } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { Figure } from '../outline/figure.ts'
import { frameOf } from '../outline/frame.ts'

/** Neighbouring sizes of hardware are a fifth apart or more, and a scale is known to a few hundredths. */
const USUAL_TOLERANCE = 0.08

/** For each library, the size of the shape in each slot so far. */
const known = new WeakMap<Store, number[]>()

export const sizeOf = ({ kind, paths }: Figure): number => frameOf(paths, kind === 'rings').rmsRadius

/** Whether two sizes in this ratio count as one under the option `size`. */
export const isWithin = (ratio: number, size: true | number): boolean =>
  Math.max(ratio, 1 / ratio) <= 1 + (size === true ? USUAL_TOLERANCE : size)

/** The same queries, passing over the library shapes whose size is off by more than the share `size`. */
export function ofTheirSize(store: Store, queries: Query[], size: true | number, perMm: number): Query[] {
  const sizes = known.get(store) ?? []
  known.set(store, sizes)
  while (sizes.length < store.slots) sizes.push(sizeOf(store.figure(sizes.length)))
  const slots = store.occupied()
  return queries.map((query) => {
    // A stored shape is in the library's unit already.
    const own = sizeOf(query.figure) / (query.slot === undefined ? perMm : 1)
    const exclude = new Set(query.exclude)
    for (const slot of slots) if (!isWithin(own / sizes[slot], size)) exclude.add(slot)
    return { ...query, exclude }
  })
}
