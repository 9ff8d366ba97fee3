import type { Matcher } from '../types.ts'
import { duplicatesOf, type Duplicate } from './duplicates.ts'
import { NEIGHBOURS, summarise, type LeaveOneOut } from './leave-one-out.ts'
import { classSizes, matchMembers, type EvaluateOptions } from './match-members.ts'
import { mislabelsOf, type Mislabel } from './mislabels.ts'
import { trustOf, type Trust } from './trust.ts'

export interface LibraryCheck extends LeaveOneOut {
  trust: Trust
  /** Surest first. */
  mislabels: Mislabel[]
  /** Most alike first. */
  duplicates: Duplicate[]
  /** Labels with one example. Leave one out cannot get these right, so they lower `accuracy`. */
  singles: string[]
}

export async function checkLibrary(matcher: Matcher, options: EvaluateOptions = {}): Promise<LibraryCheck> {
  const members = await matchMembers(matcher, { ...options, k: NEIGHBOURS, leaveOneOut: true })
  const sizes = classSizes(members.rows)
  return {
    ...summarise(members),
    trust: await trustOf(matcher, members, options),
    mislabels: await mislabelsOf(matcher, members, options),
    duplicates: await duplicatesOf(matcher, options),
    singles: [...sizes.keys()].filter((label) => sizes.get(label) === 1),
  }
}
