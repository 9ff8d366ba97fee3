import { existsSync } from 'node:fs'
import { recordsToCsv } from '../../files.ts'
import type { Matcher } from '../../index.ts'
import { align, findDuplicates, firstCopies, group, membersOf, rowsOf, type Grouped } from '../../study.ts'
import { addInputs } from '../add-inputs.ts'
import { usageError, type Flags } from '../arguments.ts'
import { nameOf, type Failed, type Named } from '../inputs.ts'
import { withMatcher } from '../libraries.ts'
import { openResults } from '../results.ts'
import { counted, note, progress, table } from '../terminal.ts'
import { exportFrom, wantedExport, type Fill } from './export.ts'

type Row = Named & Grouped & { object?: number; oddness: number; copyOf?: string }

const isLibrary = (path: string): boolean => /\.shapevote$/i.test(path)

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { groups = 1, output = '' } = flags
  if (!Number.isInteger(groups) || groups < 1)
    throw usageError(`--groups must be a whole number from 1 up, but is ${groups}.`)
  if (isLibrary(output) && existsSync(output))
    throw usageError(`${output} exists, and its labels would be lost. Choose another name, or delete it first.`)
  const [library, second] = [flags.library ?? [], paths.filter(isLibrary)].flat()
  if (second) throw usageError('group takes one library. Join several with "shapevote build" first.')
  const others = paths.filter((path) => !isLibrary(path))
  const what = wantedExport(flags)

  await withMatcher(library, flags, async (matcher) => {
    const fill: Fill = async (onFailure) => {
      const isWhole = library && others.length === 0
      const origins = isWhole ? undefined : await addInputs(matcher, others, flags, { onFailure, needsLabels: false })
      return (id) => ({ file: origins?.get(id)?.file ?? library ?? others[0], id, object: origins?.get(id)?.object })
    }
    await (what ? exportFrom(matcher, what, fill, flags) : list(matcher, fill, flags))
  })
}

async function list(matcher: Matcher, fill: Fill, flags: Flags): Promise<void> {
  const formats = { shapevote: (rows: Row[]) => libraryOf(matcher, rows) }
  const results = await openResults<Row>(flags, { table: tableOf, csv: csvOf, formats })
  const originOf = await fill(results.add)
  const mirror = !flags['no-mirror']
  const grouping = await group(matcher, { groups: flags.groups, mirror, onProgress: progress('Grouping') })
  const alignments = await align(matcher, membersOf(grouping), { mirror, onProgress: progress('Aligning') })
  const oddness = new Map(rowsOf(alignments).map((row) => [row.id, +row.oddness.toFixed(4)]))
  const firsts = firstCopies(await findDuplicates(matcher, { mirror, onProgress: progress('Checking for copies') }))
  for (const shape of grouping.shapes)
    results.add({ ...originOf(shape.id), ...shape, oddness: oddness.get(shape.id)!, copyOf: firsts.get(shape.id) })
  await results.finish()
  const found = `${counted(matcher.size, 'shape')} in ${counted(grouping.groups, 'group')}`
  note(`${found}, with ${counted(firsts.size, 'near-duplicate')}.`)
}

async function libraryOf(matcher: Matcher, rows: Row[]): Promise<Uint8Array> {
  await matcher.relabel(rows.map((row) => ({ id: row.id, label: `group ${row.group}` })))
  return matcher.save()
}

/** Each group together, its oddest last. */
const tableOf = (rows: Row[]): string =>
  table([
    ['File', 'Group', 'X', 'Y', 'Oddness', 'Copy of'],
    ...rows
      .toSorted((a, b) => a.group - b.group || a.oddness - b.oddness)
      .map(({ file, id, ...row }) => [
        isLibrary(file) ? id : nameOf({ file, id }),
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
