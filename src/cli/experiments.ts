import {
  compareMethods,
  DISTORTIONS,
  EXPERIMENTS,
  runExperiment,
  thresholdRecords,
  THRESHOLDS,
  thresholdTable,
} from '../evaluate.ts'
import type { ExperimentName } from '../evaluate.ts'
import { recordsToCsv } from '../files.ts'
import type { Matcher } from '../index.ts'
import { matchOptionsOf, usageError, type Flags } from './arguments.ts'
import { percent, print, progress, table } from './terminal.ts'

const NAMES = [...EXPERIMENTS, 'thresholds', 'methods']

interface Report {
  records: object[]
  /** The same for people, under a header. */
  rows: string[][]
}

/** Refuses what would only fail once the shapes have been read, or would be passed over without a word. */
export function checkExperiment({ experiment, method, tune, sample, csv, json }: Flags): void {
  if (json && csv) throw usageError('Choose one of --json and --csv.')
  if (experiment === undefined) {
    if (csv || sample !== undefined) throw usageError(`--${csv ? 'csv' : 'sample'} goes with --experiment.`)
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

async function reportOf(matcher: Matcher, flags: Flags): Promise<Report> {
  const options = { ...matchOptionsOf(flags), onProgress: progress('Measuring') }
  if (flags.experiment === 'methods') {
    const records = await compareMethods(matcher, { ...options, queries: flags.sample })
    const rows = records.map(({ method, accuracy, msPerQuery }) => [
      method,
      percent(accuracy),
      `${msPerQuery.toFixed(2)} ms`,
    ])
    return { records, rows: [['Method', `Leave one out (${records[0].queries} queries)`, 'Time a query'], ...rows] }
  }
  const scoredAlone = { ...options, rerank: false, models: flags.sample }
  if (flags.experiment === 'thresholds') {
    const found = await thresholdTable(matcher, scoredAlone)
    return {
      records: thresholdRecords(found),
      rows: [
        ['Model', ...THRESHOLDS.map((t) => `Above ${t}`)],
        ...found.map(({ id, counts }) => [id, ...counts.map(String)]),
      ],
    }
  }
  const records = await runExperiment(matcher, flags.experiment as ExperimentName, scoredAlone)
  const { title, unit } = DISTORTIONS[records[0].distortion]
  const rows = records.map(({ distortion, value, sigma, peak, rival, accuracy }) => [
    sigma ? `${distortion} ${value}, σ ${sigma}` : String(value),
    peak.toFixed(3),
    rival.toFixed(3),
    percent(accuracy),
  ])
  return {
    records,
    rows: [[records[0].sigma ? 'Trial' : `${title} (${unit})`, 'Peak', 'Best other', 'Accuracy'], ...rows],
  }
}

export async function printExperiment(matcher: Matcher, flags: Flags): Promise<void> {
  const { records, rows } = await reportOf(matcher, flags)
  if (flags.csv) print(recordsToCsv(records), '')
  else print(flags.json ? records.map((record) => JSON.stringify(record)).join('\n') : table(rows))
}
