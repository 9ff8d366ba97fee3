import type { Entry, Matcher } from '../types.ts'
import { NEIGHBOURS, summarise, type LeaveOneOut } from './leave-one-out.ts'
import { classSizes, survey, type EvaluateOptions, type Survey } from './survey.ts'

/** The score of a shape for a turned, scaled or resaved copy of itself is above this. */
const DUPLICATE_SCORE = 0.98
/** One neighbour of another label is a hard case; this many that agree are a reason to look. */
const WITNESSES = 3

export interface Mislabel extends Entry {
  suggested: string
  /** Its best match, which has the suggested label. */
  nearest: string
  confidence: number
}

export interface Duplicate {
  /** `first` was added before `second`. Their labels may differ. */
  first: Entry
  second: Entry
  score: number
}

export interface LibraryCheck extends LeaveOneOut {
  /** Surest first. */
  mislabels: Mislabel[]
  /** Most alike first. */
  duplicates: Duplicate[]
  /** Labels with one example. Leave one out cannot get these right, so they lower `accuracy`. */
  singles: string[]
}

export async function checkLibrary(matcher: Matcher, options: EvaluateOptions = {}): Promise<LibraryCheck> {
  const surveyed = await survey(matcher, { ...options, k: NEIGHBOURS, leaveOneOut: true })
  const sizes = classSizes(surveyed.rows)
  const singles = [...sizes.keys()].filter((label) => sizes.get(label) === 1)
  return {
    ...summarise(surveyed),
    mislabels: mislabelsOf(surveyed, sizes),
    duplicates: duplicatesOf(surveyed),
    singles,
  }
}

function mislabelsOf({ rows }: Survey, sizes: Map<string, number>): Mislabel[] {
  const found = rows.flatMap(({ id, label, result: { label: suggested, confidence, matches } }) => {
    if (suggested === null || suggested === label || sizes.get(suggested) === 1) return []
    const witnesses = matches.slice(0, Math.min(WITNESSES, sizes.get(suggested)!))
    const agree = witnesses.every((match) => match.label === suggested)
    return agree ? [{ id, label, suggested, nearest: matches[0].id, confidence }] : []
  })
  return found.toSorted((a, b) => b.confidence - a.confidence)
}

function duplicatesOf({ rows }: Survey): Duplicate[] {
  const places = new Map(rows.map(({ id }, place) => [id, place]))
  const entryAt = (place: number): Entry => ({ id: rows[place].id, label: rows[place].label })
  const pairs = new Map<string, Duplicate>()
  rows.forEach(({ result }, place) => {
    for (const { id, score } of result.matches) {
      if (score < DUPLICATE_SCORE) continue
      const pair = [place, places.get(id)!].toSorted((a, b) => a - b)
      pairs.set(pair.join(), { first: entryAt(pair[0]), second: entryAt(pair[1]), score })
    }
  })
  return [...pairs.values()].toSorted((a, b) => b.score - a.score)
}
