/** Less is rounding. */
const LEAST_GAIN = 1e-9

/**
 * One pass of 2-opt over a closed tour: reverses any stretch whose two links would then cost less, which undoes
 * crossings. A link costs at least its length. Returns whether the tour changed.
 */
export function untangle<Stop extends { x: number; y: number }>(
  tour: Stop[],
  linkCost: (p: Stop, q: Stop) => number,
): boolean {
  const costAfter = (i: number) => linkCost(tour[i], tour[(i + 1) % tour.length])
  const costs = tour.map((_, i) => costAfter(i))
  let hasChanged = false
  for (let i = 0; i < tour.length; i++) {
    for (let j = i + 2; j < tour.length; j++) {
      const a = tour[i]
      const c = tour[j]
      const cost = costs[i] + costs[j] - LEAST_GAIN
      if (Math.abs(a.x - c.x) > cost || Math.abs(a.y - c.y) > cost) continue
      if (linkCost(a, c) + linkCost(tour[i + 1], tour[(j + 1) % tour.length]) >= cost) continue
      for (let low = i + 1, high = j; low < high; low++, high--) [tour[low], tour[high]] = [tour[high], tour[low]]
      for (let k = i; k <= j; k++) costs[k] = costAfter(k)
      hasChanged = true
    }
  }
  return hasChanged
}
