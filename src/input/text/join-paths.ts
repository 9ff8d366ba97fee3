import type { Figure } from '../../outline/figure.ts'
import { norm } from '../../outline/measure.ts'

type End = { path: number; isLast: boolean; x: number; y: number }

/**
 * Lines and curves, joined where their ends lie within `tolerance`. They are rings if every one then closes, and
 * otherwise all are strokes.
 */
export function joinPaths(paths: readonly Float64Array[], tolerance: number): Figure {
  const cellOf = (value: number) => Math.floor(value / tolerance)
  const cells = new Map<string, End[]>()
  paths.forEach((points, path) => {
    for (const at of [0, points.length - 2]) {
      const end = { path, isLast: at > 0, x: points[at], y: points[at + 1] }
      const cell = `${cellOf(end.x)} ${cellOf(end.y)}`
      if (!cells.has(cell)) cells.set(cell, [])
      cells.get(cell)!.push(end)
    }
  })

  const unused = new Set(paths.keys())
  function nearestEnd(x: number, y: number, within: number): End | undefined {
    let nearest: End | undefined
    for (let i = 0; i < 9; i++) {
      for (const end of cells.get(`${cellOf(x) + (i % 3) - 1} ${cellOf(y) + Math.floor(i / 3) - 1}`) ?? []) {
        const distance = norm(end.x - x, end.y - y)
        if (unused.has(end.path) && distance < within) [nearest, within] = [end, distance]
      }
    }
    return nearest
  }

  function extend(chain: number[]): number[] {
    for (;;) {
      const gap = chain.length > 4 ? gapOf(chain) : Infinity
      const end = nearestEnd(chain.at(-2)!, chain.at(-1)!, Math.min(tolerance, gap))
      if (!end) return chain
      unused.delete(end.path)
      for (const value of end.isLast ? reversed(paths[end.path]) : paths[end.path]) chain.push(value)
    }
  }

  const chains: Float64Array[] = []
  for (const path of unused) {
    unused.delete(path)
    chains.push(new Float64Array(reversed(extend(reversed(extend([...paths[path]]))))))
  }
  const areClosed = chains.every((chain) => chain.length > 4 && gapOf(chain) <= tolerance)
  return { kind: areClosed ? 'rings' : 'strokes', paths: chains }
}

const gapOf = (path: ArrayLike<number>) => norm(path[0] - path[path.length - 2], path[1] - path[path.length - 1])

const reversed = (path: ArrayLike<number>): number[] =>
  Array.from({ length: path.length }, (_, i) => path[path.length - 2 - i + 2 * (i % 2)])
