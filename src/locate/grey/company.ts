import type { Located } from '../located.ts'
import { isSameShape, merged } from '../merge.ts'

/** Finds are of one size within this share. */
const SAME_SIZE = 0.12
/** Company multiplies the odds by this much for each find, up to the second number. */
const [EACH, MOST] = [0.5, 20]

/** The fits, with higher scores for the doubtful ones whose like, in shape and size, is surely in the picture already. */
export function inCompany(fits: Located[]): Located[] {
  const sure = merged(
    [],
    fits.filter(({ score }) => score >= 0.5),
  )
  return fits.map((fit) => {
    const { score, placement } = fit
    if (score >= 0.5 || score * MOST < 1 - score) return fit
    const count = sure.filter(
      (other) => isSameShape(other, fit) && Math.abs(other.placement.radius / placement.radius - 1) < SAME_SIZE,
    ).length
    const odds = (score / (1 - score)) * Math.min(MOST, Math.max(1, EACH * count))
    return { ...fit, score: odds / (1 + odds) }
  })
}
