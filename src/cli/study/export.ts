import { readFileSync } from 'node:fs'
import type { Matcher } from '../../index.ts'
import * as study from '../../study.ts'
import { usageError, type Flags } from '../arguments.ts'
import type { Failed, Named } from '../inputs.ts'
import { checkOutput, writeOutput } from '../output.ts'
import { openResults, reportFailure } from '../results.ts'
import { note, print, progress } from '../terminal.ts'

/** Adds the inputs to the matcher, and gives the way from a shape's id to where it came from. */
export type Fill = (onFailure: (failed: Failed) => void) => Promise<(id: string) => Named & { object?: number }>

const EXPORTS = ['outlines', 'means', 'fourier', 'distances'] as const
type Export = (typeof EXPORTS)[number]

const isTps = (path = ''): boolean => /\.tps$/i.test(path)

export function wantedExport(flags: Flags): Export | undefined {
  const what = (flags.export ?? (isTps(flags.output) ? 'outlines' : undefined)) as Export | undefined
  if (what && !EXPORTS.includes(what))
    throw usageError(`--export must be one of ${EXPORTS.join(', ')}, but is "${what}".`)
  if (flags.points !== undefined && what !== 'outlines' && what !== 'means')
    throw usageError('--points goes with --export outlines or --export means.')
  if (flags.harmonics !== undefined && what !== 'fourier') throw usageError('--harmonics goes with --export fourier.')
  return what
}

export async function exportFrom(matcher: Matcher, what: Export, fill: Fill, flags: Flags): Promise<void> {
  if (what === 'distances') return exportDistances(matcher, fill, flags)
  const { output, groups, points = study.POINTS, harmonics = study.HARMONICS } = flags
  const mirror = !flags['no-mirror']
  const options = what === 'fourier' ? { mirror, harmonics } : { mirror, points }
  // With no sets, it only checks the options: before the long work.
  await study.align(matcher, [], options)
  if (output && isTps(output))
    await checkOutput(output, async () =>
      readFileSync(output).includes(study.TPS_COMMENT) ? undefined : 'holds other specimens',
    )
  const write = what === 'fourier' ? study.fourierToCsv : study.outlinesToCsv
  const csv = (rows: (study.AlignedRow | Failed)[]) => write(rows.filter((row) => 'group' in row))
  const formats = what === 'fourier' ? undefined : { tps: study.outlinesToTps }
  const results = await openResults<study.AlignedRow>(flags, { table: csv, csv, formats })

  const originOf = await fill(results.add)
  const grouping = await study.group(matcher, { groups, mirror, map: false, onProgress: progress('Grouping') })
  const alignments = await study.align(matcher, study.membersOf(grouping), {
    ...options,
    onProgress: progress('Aligning'),
  })
  const byId = new Map(study.rowsOf(alignments).map((row) => [row.id, row]))
  const rows = what === 'means' ? study.meansOf(alignments) : grouping.shapes.map(({ id }) => byId.get(id)!)
  for (const row of rows) results.add({ ...originOf(row.id), ...row })
  await results.finish()
}

async function exportDistances(matcher: Matcher, fill: Fill, flags: Flags): Promise<void> {
  const { output } = flags
  if (flags.json || (output && !/\.csv$/i.test(output)))
    throw usageError('The matrix is written as CSV: give -o FILE.csv.')
  if (output)
    await checkOutput(output, async () =>
      readFileSync(output).subarray(0, 4).toString() === '\ufeff,' ? undefined : 'is not a matrix',
    )
  await fill((failed) => reportFailure(failed))
  study.checkMatrixSize(matcher.size)
  const csv = study.distancesToCsv(
    await matcher.distances({ mirror: !flags['no-mirror'], onProgress: progress('Comparing') }),
  )
  if (!output) return print(csv, '')
  await writeOutput(output, csv)
  note(`Wrote ${output}.`)
}
