/**
 * The least cost of warping two rings of points on to each other, by the plain table. The band is laid at each of
 * `starts` places, and a path may begin and end at any point up to the next.
 */
export function warpCost(query, model, { starts, band, penalty }) {
  const count = query.length
  const offsets = Array.from({ length: count / starts }, (_, offset) => offset)
  const costs = Array.from({ length: starts }, (_, s) => {
    const table = new Map(offsets.map((offset) => [`-1,${offset - 1}`, 0]))
    const at = (i, j) => table.get(`${i},${j}`) ?? Infinity
    for (let i = 0; i < count; i++) {
      for (let j = i - band; j <= i + band; j++) {
        const point = query[(s * offsets.length + j + count) % count]
        const distance = Math.floor(Math.sqrt(point.reduce((sum, value, c) => sum + (value - model[i][c]) ** 2, 0)))
        const sideways = Math.min(at(i - 1, j), at(i, j - 1)) + penalty + distance
        table.set(`${i},${j}`, Math.min(at(i - 1, j - 1) + 2 * distance, sideways))
      }
    }
    return offsets.map((offset) => at(count - 1, count - 1 + offset))
  })
  return Math.min(...costs.flat())
}
