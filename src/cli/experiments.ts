import {
  compareMethods,
  DISTORTIONS,
  EXPERIMENTS,
  runExperiment,
  thresholdRecords,
  THRESHOLDS,
  thresholdTable,
} from '../evaluate.ts'
import type { ExperimentName, Standing, Trial } from '../evaluate.ts'
import { recordsToCsv } from '../files.ts'
import type { Matcher } from '../index.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import type { Layout } from './results.ts'
import { percent, progress, table } from './terminal.ts'

const NAMES = [...EXPERIMENTS, 'thresholds', 'methods']

/** Refuses what would only fail once the shapes have been read, or would be passed over without a word. */
export function checkExperiment({ experiment, method, tune, sample }: Flags): void {
  if (experiment === undefined) {
    if (sample !== undefined) throw usageError('--sample goes with --experiment.')
    return
  }
  if (!NAMES.includes(experiment))
    throw usageError(`--experiment must be one of ${NAMES.join(', ')}, but is "${experiment}".`)
  if (sample !== undefined && !(Number.isInteger(sample) && sample > 0))
    throw usageError(`--sample must be a whole number from 1 up, but is ${sample}.`)
  if (experiment === 'methods' && (method || tune))
    throw usageError('--experiment methods runs every method: leave out --method and --tune.')
  if (experiment === 'sigma' && method && method !== 'sks') throw usageError('Only sks has a σ: leave out --method.')
}

export async function recordsOf(matcher: Matcher, flags: Flags): Promise<object[]> {
  const options = { ...matchOptionsOf(flags), onProgress: progress('Measuring') }
  if (flags.experiment === 'methods') return compareMethods(matcher, { ...options, queries: flags.sample })
  const scoredAlone = { ...options, rerank: false, models: flags.sample }
  if (flags.experiment === 'thresholds') return thresholdRecords(await thresholdTable(matcher, scoredAlone))
  return runExperiment(matcher, flags.experiment as ExperimentName, scoredAlone)
}

export function experimentLayout(experiment: string): Layout<object> {
  const rowsOf = experiment === 'methods' ? standingRows : experiment === 'thresholds' ? thresholdRows : trialRows
  return {
    table: (records) => table(rowsOf(records as never)),
    csv: (records) => recordsToCsv(records.filter((record) => !('error' in record))),
  }
}

const standingRows = (standings: Standing[]): string[][] => [
  ['Method', `Leave one out (${standings[0].queries} queries)`, 'Time a query'],
  ...standings.map(({ method, accuracy, msPerQuery }) => [method, percent(accuracy), `${msPerQuery.toFixed(2)} ms`]),
]

const thresholdRows = (records: object[]): string[][] => [
  ['Model', ...THRESHOLDS.map((threshold) => `Above ${threshold}`)],
  ...records.map((record) => Object.values(record).map(String)),
]

function trialRows(trials: Trial[]): string[][] {
  const { title, unit } = DISTORTIONS[trials[0].distortion]
  const rows = trials.map(({ distortion, value, sigma, peak, rival, accuracy }) => [
    sigma ? `${distortion} ${value}, σ ${sigma}` : String(value),
    peak.toFixed(3),
    rival.toFixed(3),
    percent(accuracy),
  ])
  return [[trials[0].sigma ? 'Trial' : `${title} (${unit})`, 'Peak', 'Best other', 'Accuracy'], ...rows]
}
