// The library tests itself. Each shape near the query is left out in turn and matched by its stored links, which shows
// how often a lead is right here, and how its kin and its strangers differ. Nothing is kept between queries, so a
// change to the library, or `exclude`, takes effect at once.
import type { Store } from '../../../library/store.ts'
import type { Links } from '../links.ts'
import { Tally } from './tally.ts'

/** A library shape, matched against the rest. */
export interface Witness {
  label: string
  /** The costs of its nearest with the same label and with another; undefined where it is linked to none. */
  kin?: number
  stranger?: number
  /** The lead of the label that it would be given, and whether that is its own. */
  lead: number
  isRight: boolean
}

export interface Surroundings {
  store: Pick<Store, 'labels' | 'countOf'>
  links: Links
  exclude: ReadonlySet<number>
  /** How many shapes of each label the query was compared with. */
  examples: Map<string, number>
}

/** A link that costs this many times the softness more than the first has no say worth adding. */
const INAUDIBLE = 8

/** Those of `slots` that have a fellow: one that is alone in its label could not be right. */
export function witnessesOf(slots: number[], surroundings: Surroundings): Witness[] {
  const { store, exclude } = surroundings
  const excluded = new Map<string, number>()
  for (const slot of exclude) excluded.set(store.labels[slot], (excluded.get(store.labels[slot]) ?? 0) + 1)
  const hasFellow = (label: string) => store.countOf(label) - (excluded.get(label) ?? 0) > 1
  return slots.flatMap((slot) => (hasFellow(store.labels[slot]) && leftOut(slot, surroundings)) || [])
}

function leftOut(owner: number, { store, links, exclude, examples }: Surroundings): Witness | undefined {
  const label = store.labels[owner]
  let [kin, stranger, least]: (number | undefined)[] = []
  let tally: Tally | undefined
  for (let rank = 0, slot; (slot = links.targetOfRank(owner, rank)) >= 0; rank++) {
    if (exclude.has(slot)) continue
    const cost = links.costOfRank(owner, rank)
    const other = store.labels[slot]
    tally ??= new Tally((least = cost), 'links')
    // The nearest of another label is always heard, since the lead is measured against it.
    if (cost < least! + INAUDIBLE * tally.softness || (other === label ? kin : stranger) === undefined) {
      tally.add(other, cost, Math.max(1, (examples.get(other) ?? 0) - Number(other === label)))
    } else if (kin !== undefined && stranger !== undefined) break
    if (other === label) kin ??= cost
    else stranger ??= cost
  }
  if (!tally) return
  const { winner } = tally
  return { label, kin, stranger, lead: tally.leadOf(winner), isRight: winner === label }
}
