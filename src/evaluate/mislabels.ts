import { CONFIDENT } from '../library/confidence.ts'
import type { Entry, Match, Matcher, MatchResult } from '../types.ts'
import { classSizes, matchOptionsIn, type EvaluateOptions, type MemberResults } from './match-members.ts'

/** One neighbour of another label is a hard case; this many that agree are a reason to look. */
const WITNESSES = 3

export interface Mislabel extends Entry {
  suggested: string
  /** Its best match with the suggested label. */
  nearest: string
  confidence: number
}

/** Surest first. Shapes that were misfiled together vouch for each other, so they are left out together. */
export async function mislabelsOf(matcher: Matcher, { rows }: MemberResults, options: EvaluateOptions) {
  const sizes = classSizes(rows)
  /** The label that the nearest of these agree on. */
  function agreed(matches: Match[]): string | undefined {
    const { label } = matches[0] ?? {}
    const needed = Math.min(WITNESSES, sizes.get(label) ?? 0)
    if (needed > 1 && matches.length >= needed && matches.slice(0, needed).every((match) => match.label === label))
      return label
  }
  function mislabel({ id, label }: Entry, { label: suggested, confidence, matches }: MatchResult): Mislabel[] {
    if (suggested === null || suggested === label || agreed(matches) !== suggested) return []
    return [{ id, label, suggested, nearest: matches[0].id, confidence }]
  }

  const surrounding = new Map(
    rows.map(({ id, label, result }) => [id, agreed(result.matches.filter((match) => match.label !== label))]),
  )
  const found = rows.flatMap((row) => mislabel(row, row.result))
  const foundAlone = new Set(found.map(({ id }) => id))
  for (const row of rows) {
    const label = surrounding.get(row.id)
    const group = [row, ...row.result.matches].filter((each) => each.label === row.label).map(({ id }) => id)
    const isStray = group.length > 1 && group.length < sizes.get(row.label)! && !foundAlone.has(row.id)
    if (!isStray || label === undefined || group.some((id) => surrounding.get(id) !== label)) continue
    const [{ shape }] = await matcher.get([row.id])
    const result = await matcher.match(shape, { ...matchOptionsIn(options), exclude: [...group, ...foundAlone] })
    if (result.confidence >= CONFIDENT) found.push(...mislabel(row, result))
  }
  // A sound shape beside a misfiled group looks misfiled too.
  const suspects = new Set(found.map(({ id }) => id))
  return found.filter(({ nearest }) => !suspects.has(nearest)).toSorted((a, b) => b.confidence - a.confidence)
}
