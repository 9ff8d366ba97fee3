import { CONFIDENT } from '../library/confidence.ts'
import type { Entry, Matcher, MatchResult } from '../types.ts'
import { matchOptionsIn, type EvaluateOptions, type MemberResults } from './match-members.ts'
import { evenSample } from './sample.ts'

const BINS = 5
/** Enough strangers to tell one in ten from one in five, at a small part of the check's time. */
const STRANGERS = { labels: 40, shapes: 160 }

export interface Answers {
  count: number
  /** How many of them had the shape's own label in first place. */
  right: number
}

/** How far a library's confidence can be trusted. Labels with one example play no part, but as strangers. */
export interface Trust {
  confident: Answers
  doubtful: Answers
  unknown: Answers
  /** From 0 to 1: how far confidence is from accuracy, averaged over five bins of equally many answers. */
  calibrationError: number
  /** The share of shapes that get a confident, and so wrong, answer when their whole label is left out. Null if not tried. */
  strangersConfident: number | null
}

const isConfident = ({ label, confidence }: MatchResult): boolean => label !== null && confidence >= CONFIDENT

export function calibrationErrorOf(answers: { confidence: number; isRight: boolean }[]): number {
  const sorted = answers.toSorted((a, b) => a.confidence - b.confidence)
  const excess = Array.from({ length: BINS }, () => 0)
  sorted.forEach(
    ({ confidence, isRight }, i) => (excess[Math.floor((i * BINS) / sorted.length)] += confidence - Number(isRight)),
  )
  return excess.reduce((sum, each) => sum + Math.abs(each), 0) / (sorted.length || 1)
}

export async function trustOf(matcher: Matcher, { rows }: MemberResults, options: EvaluateOptions): Promise<Trust> {
  const kinds = new Map<string, typeof rows>(rows.map(({ label }) => [label, []]))
  for (const row of rows) kinds.get(row.label)!.push(row)
  const answers = [...kinds.values()]
    .flatMap((kind) => (kind.length > 1 ? kind : []))
    .map(({ label, result }) => ({ ...result, isRight: result.matches[0]?.label === label }))
  const among = (chosen: typeof answers): Answers => ({
    count: chosen.length,
    right: chosen.filter(({ isRight }) => isRight).length,
  })
  const expectsStrangers = kinds.size > 1 && options.unknown !== false
  return {
    confident: among(answers.filter(isConfident)),
    doubtful: among(answers.filter((answer) => answer.label !== null && !isConfident(answer))),
    unknown: among(answers.filter(({ label }) => label === null)),
    calibrationError: calibrationErrorOf(answers),
    strangersConfident: expectsStrangers ? await strangersConfident(matcher, [...kinds.values()], options) : null,
  }
}

async function strangersConfident(matcher: Matcher, kinds: Entry[][], options: EvaluateOptions): Promise<number> {
  const tried = evenSample(kinds, STRANGERS.labels)
  const results: MatchResult[] = []
  for (const kind of tried) {
    const exclude = kind.map(({ id }) => id)
    for (const { shape } of await matcher.get(evenSample(exclude, Math.floor(STRANGERS.shapes / tried.length)))) {
      results.push(await matcher.match(shape, { ...matchOptionsIn(options), exclude, k: 1 }))
    }
  }
  return results.filter(isConfident).length / results.length
}

/** Fewer answers than this say little about how often they are right. */
const FEW_ANSWERS = 30

const percent = (share: number): string => `${Math.round(100 * share)} %`

/** A library's `trust` as a few sentences for its user. */
export function trustInWords({ trust }: { trust: Trust }): string[] {
  const { confident, doubtful, unknown, calibrationError, strangersConfident } = trust
  const total = confident.count + doubtful.count + unknown.count
  const counts = Object.entries({
    'Confident answers': confident,
    'Doubtful answers': doubtful,
    'Called unknown': unknown,
  })
    .filter(([, { count }]) => count > 0)
    .map(
      ([name, answers]) =>
        `${name}: ${answers.right} of ${answers.count} ${answers === unknown ? 'would have been ' : ''}right.`,
    )
  const calibration =
    total < FEW_ANSWERS
      ? 'That is too few answers to say how far the confidence can be trusted: add more examples of each label.'
      : `The confidence was within ${Math.max(1, Math.round(100 * calibrationError))} in 100 of how often answers were right, on average.`
  const sentences =
    total > 0
      ? [counts.join(' '), calibration]
      : ['No label has a second example, so the confidence cannot be checked.']
  if (strangersConfident === null) return sentences
  const strangers = `With their whole label left out, ${percent(strangersConfident)} of shapes were confidently given another.`
  return [...sentences, `${strangers} Expect the same of similar kinds that the library lacks.`]
}
