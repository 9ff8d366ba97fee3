import { recordsToCsv } from '../../files.ts'
import type { Shape } from '../../index.ts'
import { measure, MEASURES, type Measured } from '../../study.ts'
import { correctionsOf, type Flags } from '../arguments.ts'
import { eachInput, listInputs, nameOf, type Failed, type Named, type Ready } from '../inputs.ts'
import { withMatcher } from '../libraries.ts'
import { overlaysFor } from '../overlay.ts'
import { openResults } from '../results.ts'
import { note, table } from '../terminal.ts'

type Row = Named & Omit<Measured, 'outline' | 'unit'> & { object?: number; label: string; unit: string }

const AT_EDGE = "It reaches the picture's edge, so some of it may be missing."

export async function run(paths: string[], flags: Flags): Promise<void> {
  const results = await openResults<Row>(flags, { table: tableOf, csv: csvOf })
  const inputs = await listInputs(paths, flags)
  let offer: string | undefined
  let hasOwnScale = false
  /** The shape of the failure that comes next, since a blank picture is worth seeing too. */
  let unmeasured: Shape | undefined
  await withMatcher(undefined, flags, async (matcher) => {
    const overlays = await overlaysFor(matcher, flags)

    async function rowsOf({ file, id, shape, source: { unit, label } }: Ready): Promise<Row[]> {
      const perMm = unit ? undefined : flags['per-mm']
      const options = { ...correctionsOf(flags), objects: flags.objects, perMm }
      const { shapes, picture, doubt } = await measure(matcher, shape, options).catch((error) => {
        unmeasured = shape
        throw error
      })
      if (doubt) note(`${nameOf({ file, id })}: ${doubt.replace('Ask for its objects', 'Give --objects')}`)
      hasOwnScale ||= !!unit
      if (picture?.perMm && !perMm) offer ??= offerOf(file, picture.perMm)
      const marks = shapes.map(({ outline, length, unit: own, atEdge }) => ({
        outline,
        label: shapes.length > 1 ? undefined : `${shown(length)} ${unit ?? own} long`,
        doubt: doubt ?? (atEdge ? AT_EDGE : undefined),
      }))
      await overlays?.add({ file: nameOf({ file, id }), shape, marks })
      return shapes.map(({ outline: _outline, ...measures }, i) => {
        // An object's id is the one that `group` and `build` give it, so that their tables can be joined.
        return {
          file,
          id,
          ...(flags.objects && { id: `${id}#${i + 1}`, object: i + 1 }),
          label,
          ...measures,
          unit: unit ?? measures.unit,
        }
      })
    }

    for await (const row of eachInput(inputs, 'Measuring', rowsOf)) {
      results.add(row)
      if ('error' in row) await overlays?.add({ file: nameOf(row), shape: unmeasured, error: row.error })
      unmeasured = undefined
    }
    await overlays?.close()
  })
  await results.finish()
  if (offer) note(offer)
  if (hasOwnScale && flags['per-mm']) note('--per-mm was not applied to files that have a scale of their own.')
}

const offerOf = (file: string, perMm: number): string =>
  `Sizes are in pixels. ${file} states ${Math.round(25.4 * perMm)} dpi: if that is its true scale, give --per-mm ${+perMm.toFixed(4)}.`

const shown = (value: number): string => String(Math.abs(value) >= 1e4 ? Math.round(value) : +value.toPrecision(4))

const tableOf = (rows: Row[]): string =>
  table([
    ['File', 'Area', 'Perimeter', 'Length', 'Width', 'Circularity', 'Solidity', 'Holes', 'X', 'Y', 'Unit', ''],
    ...rows.map((row) => [
      nameOf({ file: row.file, id: row.id }),
      ...MEASURES.map((name) => shown(row[name])),
      row.unit,
      row.atEdge ? 'at the edge' : '',
    ]),
  ])

function csvOf(rows: (Row | Failed)[]): string {
  const records = rows.map((row) => {
    if ('error' in row) return { ...row, error: row.error.message }
    const { atEdge, ...rest } = row
    return {
      ...rest,
      ...Object.fromEntries(MEASURES.map((name) => [name, +row[name].toPrecision(7)])),
      at_edge: atEdge,
    }
  })
  return recordsToCsv(records, ['file', 'id', 'object', 'label', ...MEASURES, 'unit', 'at_edge', 'error'])
}
