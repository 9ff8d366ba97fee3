// The library tests itself. Each shape near the query is left out in turn and matched by its stored links, which shows
// how often a lead is right here, and how its kin and its strangers differ. Nothing is kept between queries, so a
// change to the library, or `exclude`, takes effect at once.
import type { Store } from '../../../library/store.ts'
import type { Links } from '../links.ts'
import { Tally } from './tally.ts'

/** A library shape, matched against the rest. */
export interface Witness {
  label: number
  /** The costs of its nearest with the same label and with another; infinite where it is linked to none. */
  kin: number
  stranger: number
  /** The lead of the label that it would be given, and whether that is its own. */
  lead: number
  isRight: boolean
}

export interface Surroundings {
  store: Pick<Store, 'labelNumbers' | 'countLike' | 'removed'>
  links: Links
  exclude: ReadonlySet<number>
  /** How many shapes of each label the query was compared with. */
  examples: Map<number, number>
}

/** A link that costs this many times the softness more than the first has no say worth the time; nor has one past the first so many. */
const INAUDIBLE = 5
const MOST_HEARD = 20

/** Those of `slots` that have a fellow: one that is alone in its label could not be right. */
export function witnessesOf(slots: number[], surroundings: Surroundings): Witness[] {
  const { store, exclude } = surroundings
  const excluded = new Map<number, number>()
  const labels = store.labelNumbers
  for (const slot of exclude) {
    if (!store.removed.has(slot)) excluded.set(labels[slot], (excluded.get(labels[slot]) ?? 0) + 1)
  }
  const tested = slots.filter((slot) => store.countLike(slot) - (excluded.get(labels[slot]) ?? 0) > 1)
  return tested.map((slot) => leftOut(slot, surroundings)).filter((witness) => witness !== undefined)
}

function leftOut(
  owner: number,
  { store: { labelNumbers: labels }, links, exclude, examples }: Surroundings,
): Witness | undefined {
  const label = labels[owner]
  const examplesOf = (other: number) => Math.max(1, (examples.get(other) ?? 0) - Number(other === label))
  let kin = Infinity
  let stranger = Infinity
  let audible = Infinity
  let tally: Tally | undefined
  for (let rank = 0, slot; (slot = links.targetOfRank(owner, rank)) >= 0; rank++) {
    if (exclude.size > 0 && exclude.has(slot)) continue
    const cost = links.costOfRank(owner, rank)
    if (!tally) {
      tally = new Tally(cost, 'links', examplesOf)
      audible = cost + INAUDIBLE * tally.softness
    }
    const isAudible = cost <= audible && rank < MOST_HEARD
    if (!isAudible && kin + stranger < Infinity) break
    const isKin = labels[slot] === label
    // The nearest of either sort is always heard, since the lead is measured against it.
    if (isAudible || cost < (isKin ? kin : stranger)) tally.add(labels[slot], cost)
    if (isKin) kin = Math.min(kin, cost)
    else stranger = Math.min(stranger, cost)
  }
  if (!tally) return
  const { winner } = tally
  return { label, kin, stranger, lead: tally.leadOf(winner), isRight: winner === label }
}
