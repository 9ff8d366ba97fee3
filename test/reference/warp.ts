/** The least cost of warping two rings of points on to each other, over every start, by the plain table. */
export function warpCost(query, model, band, penalty) {
  const count = query.length
  const costs = query.map((_, start) => {
    const table = new Map([['-1,-1', 0]])
    const at = (i, j) => table.get(`${i},${j}`) ?? Infinity
    for (let i = 0; i < count; i++) {
      for (let j = i - band; j <= i + band; j++) {
        const point = query[(start + j + count) % count]
        const distance = Math.floor(Math.sqrt(point.reduce((sum, value, c) => sum + (value - model[i][c]) ** 2, 0)))
        const sideways = Math.min(at(i - 1, j), at(i, j - 1)) + penalty + distance
        table.set(`${i},${j}`, Math.min(at(i - 1, j - 1) + 2 * distance, sideways))
      }
    }
    return at(count - 1, count - 1)
  })
  return Math.min(...costs)
}
