/** A crossing that cuts off a loop of a few points is a slip of the hand, and does not count. */
export function crossesItself(ring: Float64Array): boolean {
  const count = ring.length / 2
  const x = (i: number) => ring[2 * (i % count)]
  const y = (i: number) => ring[2 * (i % count) + 1]
  const side = (a: number, p: number) => (x(a + 1) - x(a)) * (y(p) - y(a)) - (y(a + 1) - y(a)) * (x(p) - x(a))
  const straddles = (a: number, b: number) => side(a, b) * side(a, b + 1) < 0
  const apart = Math.max(2, Math.floor(count / 20))
  for (let a = 0; a < count; a++) {
    for (let b = a + apart; b < count && b <= a + count - apart; b++)
      if (straddles(a, b) && straddles(b, a)) return true
  }
  return false
}
