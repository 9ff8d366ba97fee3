// Digital straight segments from their definition (thesis, A.3), by trying every slope. Points are [x, y] pairs.

/** Whether a 4-connected path never turns back, and keeps to μ ≤ a x + b y < μ + |a| + |b| for some a, b and μ. */
function isStandardLine(path) {
  const [width, height] = [0, 1].map((axis) => path.at(-1)[axis] - path[0][axis])
  if (Math.abs(width) + Math.abs(height) !== path.length - 1) return false
  // A line that holds n points has a slope with |a| + |b| < n.
  for (let sum = 1; sum < path.length; sum++) {
    for (let b = 0; b <= sum; b++) {
      const a = (width * height > 0 ? -1 : 1) * (sum - b)
      let [low, high] = [Infinity, -Infinity]
      for (let i = 0; i < path.length && high - low < sum; i++) {
        low = Math.min(low, a * path[i][0] + b * path[i][1])
        high = Math.max(high, a * path[i][0] + b * path[i][1])
      }
      if (high - low < sum) return true
    }
  }
  return false
}

/** The index that ends the longest segment of a closed contour from `start`; `direction` is 1 or −1. */
export function segmentEnd(points, start, direction) {
  const indexAt = (steps) => (start + direction * steps + points.length) % points.length
  const path = [points[start]]
  while (isStandardLine([...path, points[indexAt(path.length)]])) path.push(points[indexAt(path.length)])
  return indexAt(path.length - 1)
}

/** Equations A.5 to A.7, signed by the direction of the turn. */
export function curvatureAt(v1, v0, v2) {
  const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1])
  const [a, b, c] = [distance(v0, v1), distance(v0, v2), distance(v1, v2)]
  const turn = (v0[0] - v1[0]) * (v2[1] - v0[1]) - (v0[1] - v1[1]) * (v2[0] - v0[0])
  if (turn === 0) return c < Math.max(a, b) ? Infinity : 0
  const area = (Math.sqrt((b + c) ** 2 - a ** 2) * Math.sqrt(a ** 2 - (b - c) ** 2)) / 4
  return (Math.sign(turn) * 4 * area) / (a * b * c)
}

export const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]])
