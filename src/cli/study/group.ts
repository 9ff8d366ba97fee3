import { existsSync, readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { recordsToCsv } from '../../files.ts'
import type { Matcher } from '../../index.ts'
import * as study from '../../study.ts'
import { addInputs } from '../add-inputs.ts'
import { usageError, type Flags } from '../arguments.ts'
import { nameOf, type Failed, type Named } from '../inputs.ts'
import { withMatcher } from '../libraries.ts'
import { checkOutput, writeOutput } from '../output.ts'
import { openResults, type Layout } from '../results.ts'
import { counted, note, print, progress, table } from '../terminal.ts'

type Row = Named & study.AlignedRow & { x?: number; y?: number; object?: number; copyOf?: string }

const EXPORTS = ['outlines', 'means', 'fourier', 'distances']

export async function run(paths: string[], flags: Flags): Promise<void> {
  const what = flags.export ?? (extname(flags.output ?? '').toLowerCase() === '.tps' ? 'outlines' : undefined)
  if (what && !EXPORTS.includes(what))
    throw usageError(`--export must be one of ${EXPORTS.join(', ')}, but is "${what}".`)
  await withMatcher(flags.library, flags, async (matcher) => {
    const mirror = !flags['no-mirror']
    const points = what === 'outlines' || what === 'means' ? (flags.points ?? study.POINTS) : undefined
    const harmonics = what === 'fourier' ? (flags.harmonics ?? study.HARMONICS) : undefined
    await study.align(matcher, [], { points, harmonics })
    await protectOutput(flags.output)
    const results = await openResults<Row>(
      { ...flags, csv: flags.csv || (!!what && !flags.json && !flags.output) },
      layoutOf(what, matcher),
    )
    const origins =
      flags.library && paths.length === 0
        ? undefined
        : await addInputs(matcher, paths, flags, { onFailure: results.add, needsLabels: false })
    if (what === 'distances') return writeDistances(matcher, flags)

    const grouping = await study.group(matcher, {
      groups: flags.groups,
      map: !what,
      mirror,
      onProgress: progress('Grouping'),
    })
    const sets = study.membersOf(grouping)
    const alignments = await study.align(matcher, sets, { points, harmonics, mirror, onProgress: progress('Aligning') })
    const aligned = new Map(study.rowsOf(alignments).map((row) => [row.id, row]))
    const named = (id: string) => ({
      file: origins?.get(id)?.file ?? flags.library!,
      id,
      object: origins?.get(id)?.object,
    })
    if (what === 'means') for (const row of study.meansOf(alignments)) results.add(row as Row)
    else if (what) for (const { id } of grouping.shapes) results.add({ ...named(id), ...aligned.get(id)! })
    else {
      const copies = await study.findDuplicates(matcher, {
        mirror,
        onProgress: progress('Looking for copies of shape'),
      })
      const firsts = study.firstCopies(copies)
      for (const shape of grouping.shapes) {
        const oddness = +aligned.get(shape.id)!.oddness.toFixed(4)
        results.add({ ...named(shape.id), ...shape, oddness, copyOf: firsts.get(shape.id) } as Row)
      }
      note(
        `${counted(matcher.size, 'shape')} in ${counted(grouping.groups, 'group')}, with ${counted(firsts.size, 'near-duplicate')}.`,
      )
    }
    await results.finish()
  })
}

function layoutOf(what: string | undefined, matcher: Matcher): Layout<Row> {
  if (!what) return { table: tableOf, csv: csvOf, formats: { shapevote: (rows) => libraryOf(matcher, rows) } }
  const write = what === 'fourier' ? study.fourierToCsv : study.outlinesToCsv
  const csv = (rows: (Row | Failed)[]) => write(rows.filter((row): row is Row => !('error' in row)))
  return { table: csv, csv, formats: write === study.outlinesToCsv ? { tps: study.outlinesToTps } : {} }
}

/** What `group` writes looks like what people have digitised or labelled, and must never replace that. */
async function protectOutput(path: string | undefined): Promise<void> {
  if (!path || !existsSync(path)) return
  await checkOutput(path, async () => {
    if (/\.shapevote$/i.test(path)) return 'is a library, whose labels would be lost'
    return /\.tps$/i.test(path) && !readFileSync(path).includes(study.TPS_COMMENT) ? 'holds other specimens' : undefined
  })
}

async function writeDistances(matcher: Matcher, flags: Flags): Promise<void> {
  study.checkMatrixSize(matcher.size)
  const csv = study.distancesToCsv(
    await matcher.distances({ mirror: !flags['no-mirror'], onProgress: progress('Comparing') }),
  )
  if (!flags.output) return print(csv, '')
  await writeOutput(flags.output, csv)
  note(`Wrote ${flags.output}.`)
}

async function libraryOf(matcher: Matcher, rows: Row[]): Promise<Uint8Array> {
  await matcher.relabel(rows.map(({ id, group }) => ({ id, label: `group ${group}` })))
  return matcher.save()
}

/** Each group together, its oddest last. */
const tableOf = (rows: Row[]): string =>
  table([
    ['File', 'Group', 'X', 'Y', 'Oddness', 'Copy of'],
    ...rows
      .toSorted((a, b) => +a.group - +b.group || a.oddness - b.oddness)
      .map((row) => [
        row.file.endsWith('.shapevote') ? row.id : nameOf({ file: row.file, id: row.id }),
        ...[row.group, row.x, row.y].map(String),
        row.oddness.toFixed(3),
        row.copyOf ?? '',
      ]),
  ])

function csvOf(rows: (Row | Failed)[]): string {
  const records = rows.map((row) => {
    if ('error' in row) return { ...row, error: row.error.message }
    const { copyOf, ...rest } = row
    return { ...rest, copy_of: copyOf }
  })
  return recordsToCsv(records, ['file', 'id', 'object', 'label', 'group', 'x', 'y', 'oddness', 'copy_of', 'error'])
}
