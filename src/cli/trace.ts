import { recordsToCsv } from '../files.ts'
import type { TraceOptions, TraceResult } from '../index.ts'
import type { Flags } from './arguments.ts'
import { eachInput, listInputs, nameOf, type Failed, type Named } from './inputs.ts'
import { withMatcher } from './libraries.ts'
import { readLike } from './like.ts'
import { drawn, overlaysFor } from './overlay.ts'
import { openResults } from './results.ts'
import type { Mark } from './study/overlays.ts'
import { percent, table } from './terminal.ts'

type Row = Named & TraceResult

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { like, edges, depth, starts, harmonics } = flags
  const results = await openResults<Row>(flags, { table: tableOf, csv: csvOf })
  const inputs = await listInputs(paths, flags)
  await withMatcher(undefined, flags, async (matcher) => {
    const settings = { edges, depth, starts, harmonics, prime: !flags['no-prime'] } as Partial<TraceOptions>
    const options = {
      ...settings,
      like: like ? (await readLike(like, flags, (bytes) => matcher.read(bytes))).shape : undefined,
    }
    const overlays = await overlaysFor(matcher, flags)
    const rows = eachInput(inputs, 'Tracing', async (input, onProgress) => {
      const { file, id, shape } = input
      return [
        { file, id, ...(await drawn(overlays, input, matcher.trace(shape, { ...options, onProgress }), marksOf)) },
      ]
    })
    for await (const row of rows) results.add(row)
    await overlays?.close()
  })
  await results.finish()
}

function marksOf({ outline, closed }: TraceResult): Mark[] {
  if (outline.length === 0) return []
  return [closed ? { outline: { rings: [outline] } } : { outline: { strokes: [outline] }, doubt: 'not closed' }]
}

const tableOf = (rows: Row[]): string =>
  table([
    ['File', 'Closed', 'Score', 'On edges'],
    ...rows.map((row) => [nameOf(row), row.closed ? 'yes' : 'no', row.score.toFixed(2), percent(row.support)]),
  ])

function csvOf(rows: (Row | Failed)[]): string {
  const records = rows.map(({ file, ...row }) =>
    'error' in row
      ? { file, error: row.error.message }
      : { file, closed: row.closed, score: +row.score.toFixed(4), support: +row.support.toFixed(4) },
  )
  return recordsToCsv(records, ['file', 'closed', 'score', 'support', 'error'])
}
