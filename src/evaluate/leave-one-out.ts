import type { Matcher } from '../types.ts'
import { confusionOf, type Confusion } from './confusion.ts'
import { matchMembers, type EvaluateOptions, type MemberResults } from './match-members.ts'

export interface LeaveOneOut extends Confusion {
  size: number
  /** The share of shapes whose best match, other than themselves, has their label. */
  accuracy: number
  msPerQuery: number
}

/** The matches that `match` returns by default, so that the measure is of the default. */
export const NEIGHBOURS = 5

export async function leaveOneOut(matcher: Matcher, options: EvaluateOptions = {}): Promise<LeaveOneOut> {
  return summarise(await matchMembers(matcher, { ...options, k: NEIGHBOURS, leaveOneOut: true }))
}

export function summarise({ rows, msPerQuery }: MemberResults): LeaveOneOut {
  const pairs = rows.map(({ label, result }) => ({ actual: label, predicted: result.matches.at(0)?.label }))
  const right = pairs.filter(({ actual, predicted }) => actual === predicted).length
  return { size: rows.length, accuracy: right / rows.length, msPerQuery, ...confusionOf(pairs) }
}
