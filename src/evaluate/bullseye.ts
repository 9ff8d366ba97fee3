import { ShapevoteError } from '../errors.ts'
import type { Matcher } from '../types.ts'
import { classSizes, matchMembers, type EvaluateOptions } from './match-members.ts'

/** Matches held at once; each takes about 300 bytes. */
const MOST_MATCHES = 4_000_000

export interface Bullseye {
  /** 0 to 1. */
  bullseye: number
  msPerQuery: number
}

/** Each shape queries the whole library, itself included: the share of its class in the first 2 × class size, averaged. */
export async function bullseye(matcher: Matcher, options: EvaluateOptions = {}): Promise<Bullseye> {
  const largest = [...classSizes(await matcher.list()).values()].reduce((a, b) => Math.max(a, b), 1)
  const k = 2 * largest
  if (Math.min(k, matcher.size) * matcher.size > MOST_MATCHES) {
    const found = `Bullseye needs ${k} matches for each of ${matcher.size} shapes; the limit is ${MOST_MATCHES} in all`
    throw new ShapevoteError('too-large', `${found}. Evaluate a sample.`)
  }
  const { rows, msPerQuery } = await matchMembers(matcher, { ...options, k, leaveOneOut: false })
  const sizes = classSizes(rows)
  const shares = rows.map(({ label, result }) => {
    const size = sizes.get(label)!
    return result.matches.slice(0, 2 * size).filter((match) => match.label === label).length / size
  })
  return { bullseye: shares.reduce((a, b) => a + b) / rows.length, msPerQuery }
}
