import { countLabels, recordsToCsv } from '../files.ts'
import type { Box, Find, LocateOptions, LocateResult, Matcher, Outline, Point, Shape } from '../index.ts'
import { pixelsOf } from '../inspect.ts'
import { pairOf, usageError, type Flags } from './arguments.ts'
import { eachInput, listInputs, nameOf, type Failed, type Named } from './inputs.ts'
import { STARTER, withMatcher } from './libraries.ts'
import { readLike } from './like.ts'
import { drawn, overlaysFor } from './overlay.ts'
import { openResults } from './results.ts'
import type { Mark } from './study/overlays.ts'
import { packageFile, percent, table } from './terminal.ts'

type Row = Named & LocateResult & { counts: Record<string, number> }

const HEADINGS = ['File', 'Label', 'Score', 'Visible', 'x', 'y', 'Angle', 'Scale']
const COLUMNS = [
  'file',
  'label',
  'score',
  'visible',
  'x',
  'y',
  'angle',
  'scale',
  'mirrored',
  'match',
  'count',
  'uncounted',
  'error',
]

export async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.like && flags.library) throw usageError('Give -l FILE or --like SHAPE, not both.')
  const options = optionsOf(flags)
  const results = await openResults<Row>(flags, { table: tableOf, csv: csvOf })
  const inputs = await listInputs(paths, flags)
  await withMatcher(flags.like ? undefined : (flags.library ?? packageFile(STARTER)), flags, async (matcher) => {
    // Decoded once now, so that a bad file ends the run and does not fail every picture.
    const like = flags.like
      ? await readLike(flags.like, flags, (bytes) => pixelsOf(matcher, bytes).then(() => bytes))
      : undefined
    const overlays = await overlaysFor(matcher, flags)
    const rows = eachInput(inputs, 'Searching', async (input, onProgress) => {
      const { file, id, shape } = input
      const search = matcher.locate(shape, { ...options, like, onProgress })
      const result = await drawn(overlays, input, search, (result) => marksOf(matcher, result, like))
      return [{ file, id, ...result, counts: Object.fromEntries(countLabels(result.found)) }]
    })
    for await (const row of rows) results.add(row)
    await overlays?.close()
  })
  await results.finish()
}

async function marksOf(matcher: Matcher, { found, uncounted }: LocateResult, like?: Shape): Promise<Mark[]> {
  const own = like ? await outlineOf(matcher, like) : undefined
  const stored = own ? [] : await matcher.get(found.map(({ id }) => id))
  const finds = found.map(({ label, pose }, i): Mark => {
    const [a, b, c, d, e, f] = pose.matrix
    const posed = (paths: Point[][]) =>
      paths.map((path) => path.map(([x, y]): Point => [a * x + c * y + e, b * x + d * y + f]))
    const shape = own ?? stored[i].shape
    return { label, outline: 'rings' in shape ? { rings: posed(shape.rings) } : { strokes: posed(shape.strokes) } }
  })
  return [...finds, ...uncounted.map((box) => ({ outline: frameOf(box), doubt: 'not counted' }))]
}

function frameOf({ x, y, width, height }: Box): Outline {
  const [right, bottom] = [x + width, y + height]
  return { rings: [[[x, y], [right, y], [right, bottom], [x, bottom]]] } // prettier-ignore
}

/** A grey pattern may have no outline, and is then drawn as its frame. */
const outlineOf = (matcher: Matcher, like: Shape): Promise<Outline> =>
  matcher.read(like).then(
    ({ shape }) => shape,
    async () => frameOf({ ...(await pixelsOf(matcher, like))!, x: 0, y: 0 }),
  )

function tableOf(rows: Row[]): string {
  const finds = rows.flatMap((row) =>
    row.found.length === 0
      ? [[nameOf(row), '(nothing found)']]
      : row.found.map((find) => [nameOf(row), ...cellsOf(find)]),
  )
  const countsOf = (name: string, found: Find[]) =>
    countLabels(found).map(([label, count]) => [name, label, String(count)])
  const counts = rows.flatMap((row) => [
    ...countsOf(nameOf(row), row.found),
    ...(row.uncounted.length > 0
      ? [[nameOf(row), '(objects or clumps not counted)', String(row.uncounted.length)]]
      : []),
  ])
  if (counts.length === 0) return table([HEADINGS, ...finds])
  const totals =
    rows.length > 1
      ? countsOf(
          '(all)',
          rows.flatMap(({ found }) => found),
        )
      : []
  return `${table([HEADINGS, ...finds])}\n\n${table([['File', 'Label', 'Count'], ...counts, ...totals])}`
}

/** A row for each find, with the count of its label in its picture. A picture without finds has a row too. */
function csvOf(rows: (Row | Failed)[]): string {
  const records = rows.flatMap(({ file, ...row }): object | object[] => {
    if ('error' in row) return { file, error: row.error.message }
    if (row.found.length === 0) return { file, count: 0, uncounted: row.uncounted.length }
    return row.found.map(({ id, label, score, visible, pose: { x, y, angle, scale, mirrored } }) => {
      const place = {
        x: +x.toFixed(2),
        y: +y.toFixed(2),
        angle: +angle.toFixed(2),
        scale: +scale.toPrecision(4),
        mirrored,
      }
      return {
        file,
        label,
        score: +score.toFixed(4),
        visible: +visible.toFixed(2),
        ...place,
        match: id,
        count: row.counts[label],
        uncounted: row.uncounted.length,
      }
    })
  })
  return recordsToCsv(records, COLUMNS)
}

function cellsOf({ label, score, visible, pose: { x, y, angle, scale, mirrored } }: Find): string[] {
  const turn = `${angle.toFixed(1)}°${mirrored ? ' mirrored' : ''}`
  return [label, score.toFixed(2), percent(visible), x.toFixed(1), y.toFixed(1), turn, scale.toPrecision(3)]
}

function optionsOf(flags: Flags): LocateOptions {
  const range = (name: 'angle' | 'scale') => (flags[name] ? pairOf(name, flags[name], ':') : undefined)
  return {
    minScore: flags['min-score'],
    maxMatches: flags['max-matches'],
    maxOverlap: flags['max-overlap'],
    angle: range('angle'),
    scale: range('scale'),
    mirror: !flags['no-mirror'],
    invert: flags.invert,
  }
}
