import type { Figure } from '../outline/figure.ts'
import { frameOf } from '../outline/frame.ts'
import { transformPath } from '../outline/matrix.ts'
import { norm } from '../outline/measure.ts'
import { looped } from '../outline/resample.ts'
import type { Matrix } from '../types.ts'

/** The widest gap between two copies, as a share of their radius: a pixel or two at everyday sizes, and the pose's error. */
const COPY_GAP = 0.02
/** Proportions are averages, so those of copies agree much better than that. */
const PROPORTION_GAP = 0.008

const linesOf = ({ kind, paths }: Figure): Float64Array[] => (kind === 'rings' ? paths.map(looped) : paths)

/** Whether `other`, once posed, lies on `figure`. A score cannot tell: methods forgive stretching and bending on purpose. */
export function coincide(figure: Figure, other: Figure, pose: Matrix): boolean {
  const lines = linesOf(figure)
  const posed = linesOf(other).map((line) => transformPath(pose, line))
  const gap = COPY_GAP * frameOf(lines, false).radius
  return staysNear(lines, posed, gap) && staysNear(posed, lines, gap)
}

/** Ratios that no pose changes. */
export function proportionsOf({ kind, paths }: Figure): number[] {
  const { major, minor, radius } = frameOf(paths, kind === 'rings')
  return [major / radius, minor / radius]
}

export const mayCoincide = (first: number[], second: number[]): boolean =>
  first.every((ratio, i) => Math.abs(ratio - second[i]) < PROPORTION_GAP)

function staysNear(lines: Float64Array[], others: Float64Array[], gap: number): boolean {
  return lines.every((line) =>
    line.every((x, i) => i % 2 === 1 || others.some((other) => passesNear(other, x, line[i + 1], gap))),
  )
}

function passesNear(line: Float64Array, x: number, y: number, gap: number): boolean {
  for (let i = 0; i < line.length; i += 2) {
    const next = Math.min(i + 2, line.length - 2)
    const [dx, dy, toX, toY] = [line[next] - line[i], line[next + 1] - line[i + 1], x - line[i], y - line[i + 1]]
    const along = Math.min(Math.max((toX * dx + toY * dy) / (dx * dx + dy * dy) || 0, 0), 1)
    if (norm(toX - along * dx, toY - along * dy) <= gap) return true
  }
  return false
}
