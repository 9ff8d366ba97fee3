import type { Store } from '../../library/store.ts'
import type { Figure } from '../../outline/figure.ts'
import { silhouette } from '../../outline/silhouette.ts'

/** A descriptor sees a drawing as the one ring round it. */
export const closed = (figure: Figure): Figure =>
  figure.kind === 'rings' ? figure : { kind: 'rings', paths: [silhouette(figure)] }

const closedDrawings = new WeakMap<Store, Figure[]>()

/** Closing a drawing takes longer than most descriptions of it, so all methods and tunings share the result. */
export function closedAt(store: Store, slot: number): Figure {
  const figure = store.figure(slot)
  if (figure.kind === 'rings') return figure
  if (!closedDrawings.has(store)) closedDrawings.set(store, [])
  return (closedDrawings.get(store)![slot] ??= closed(figure))
}
