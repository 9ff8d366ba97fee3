import type { Edgel } from './edge-map.ts'

/** Cells across the grid of a large picture: fine enough to tell neighbouring edges apart, and quick to fill. */
const CELLS = 256

/** A way to find the edgel nearest to any position in constant time. There must be at least one. */
export function nearestAmong(edgels: readonly Edgel[], width: number, height: number) {
  const cell = Math.max(2, Math.sqrt(width * height) / CELLS)
  const columns = Math.ceil(width / cell)
  const rows = Math.ceil(height / cell)
  const clamped = (value: number, size: number) => Math.max(0, Math.min(size - 1, value / cell)) | 0
  const cellAt = (x: number, y: number) => clamped(y, rows) * columns + clamped(x, columns)
  const owners = new Int32Array(columns * rows)
  edgels.forEach(({ x, y }, i) => (owners[cellAt(x, y)] = i))

  // Two sweeps, in which each cell takes over the owner of a neighbour behind it if that is nearer.
  for (const step of [1, -1]) {
    const behind = [1, columns - 1, columns, columns + 1].map((offset) => step * offset)
    for (let i = step > 0 ? 0 : owners.length - 1; i >= 0 && i < owners.length; i += step) {
      const x = ((i % columns) + 0.5) * cell
      const y = (Math.floor(i / columns) + 0.5) * cell
      let least = (edgels[owners[i]].x - x) ** 2 + (edgels[owners[i]].y - y) ** 2
      for (let k = 0; k < behind.length; k++) {
        if ((i - behind[k]) >>> 0 >= owners.length) continue
        const owner = owners[i - behind[k]]
        const squared = (edgels[owner].x - x) ** 2 + (edgels[owner].y - y) ** 2
        if (squared >= least) continue
        least = squared
        owners[i] = owner
      }
    }
  }
  return (x: number, y: number): Edgel => edgels[owners[cellAt(x, y)]]
}

export type Nearest = ReturnType<typeof nearestAmong>
