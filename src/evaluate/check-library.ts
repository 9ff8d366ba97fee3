import type { Entry, Matcher } from '../types.ts'
import { duplicatesOf, type Duplicate } from './duplicates.ts'
import { NEIGHBOURS, summarise, type LeaveOneOut } from './leave-one-out.ts'
import { classSizes, matchMembers, type EvaluateOptions, type MemberResults } from './match-members.ts'

/** One neighbour of another label is a hard case; this many that agree are a reason to look. */
const WITNESSES = 3

export interface Mislabel extends Entry {
  suggested: string
  /** Its best match, which has the suggested label. */
  nearest: string
  confidence: number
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
  const surveyed = await matchMembers(matcher, { ...options, k: NEIGHBOURS, leaveOneOut: true })
  const sizes = classSizes(surveyed.rows)
  const singles = [...sizes.keys()].filter((label) => sizes.get(label) === 1)
  return {
    ...summarise(surveyed),
    mislabels: mislabelsOf(surveyed, sizes),
    duplicates: await duplicatesOf(matcher, surveyed),
    singles,
  }
}

function mislabelsOf({ rows }: MemberResults, sizes: Map<string, number>): Mislabel[] {
  const found = rows.flatMap(({ id, label, result: { label: suggested, confidence, matches } }) => {
    if (suggested === null || suggested === label || sizes.get(suggested) === 1) return []
    const witnesses = matches.slice(0, Math.min(WITNESSES, sizes.get(suggested)!))
    const agree = witnesses.every((match) => match.label === suggested)
    return agree ? [{ id, label, suggested, nearest: matches[0].id, confidence }] : []
  })
  return found.toSorted((a, b) => b.confidence - a.confidence)
}
