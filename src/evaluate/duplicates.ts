import { frameOf } from '../outline/frame.ts'
import { transformPath } from '../outline/matrix.ts'
import { norm } from '../outline/measure.ts'
import { looped } from '../outline/resample.ts'
import type { Entry, Match, Matcher, Outline } from '../types.ts'
import type { MemberResults } from './match-members.ts'

/** Only matches that score this much are laid over each other. */
const CANDIDATE_SCORE = 0.9
/** The widest gap between two copies, as a share of their radius: a pixel or two at everyday sizes, and the pose's error. */
const COPY_GAP = 0.02
/** Pairs whose outlines are fetched at once. */
const PAIRS_AT_ONCE = 256

export interface Duplicate {
  /** `first` was added before `second`. Their labels may differ. */
  first: Entry
  second: Entry
  score: number
}

/** Pairs that coincide once posed. A score alone cannot tell: methods forgive stretching and bending on purpose. */
export async function duplicatesOf(matcher: Matcher, { rows }: MemberResults): Promise<Duplicate[]> {
  const places = new Map(rows.map(({ id }, place) => [id, place]))
  const entryAt = (place: number): Entry => ({ id: rows[place].id, label: rows[place].label })
  const candidates = rows.flatMap(({ id, result }) =>
    result.matches.filter(({ score }) => score >= CANDIDATE_SCORE).map((match) => ({ id, match })),
  )
  const found = new Map<string, Duplicate>()
  for (let from = 0; from < candidates.length; from += PAIRS_AT_ONCE) {
    const pairs = candidates.slice(from, from + PAIRS_AT_ONCE)
    const stored = await matcher.get(pairs.flatMap(({ id, match }) => [id, match.id]))
    pairs.forEach(({ id, match }, i) => {
      if (!coincide(stored[2 * i].shape, stored[2 * i + 1].shape, match)) return
      const pair = [places.get(id)!, places.get(match.id)!].toSorted((a, b) => a - b)
      found.set(pair.join(), { first: entryAt(pair[0]), second: entryAt(pair[1]), score: match.score })
    })
  }
  return [...found.values()].toSorted((a, b) => b.score - a.score)
}

const linesOf = (outline: Outline): Float64Array[] =>
  'rings' in outline
    ? outline.rings.map((ring) => looped(new Float64Array(ring.flat())))
    : outline.strokes.map((stroke) => new Float64Array(stroke.flat()))

function coincide(query: Outline, other: Outline, { pose }: Match): boolean {
  const lines = linesOf(query)
  const posed = linesOf(other).map((line) => (pose ? transformPath(pose.matrix, line) : line))
  const gap = COPY_GAP * frameOf(lines, false).radius
  return staysNear(lines, posed, gap) && staysNear(posed, lines, gap)
}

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
