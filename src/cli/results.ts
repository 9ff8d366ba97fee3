import { existsSync } from 'node:fs'
import { extname } from 'node:path'
import { listShapeFiles, resultsToJson, type NamedFile } from '../files.ts'
import { usageError, type Flags } from './arguments.ts'
import { entryAt } from './disk.ts'
import { nameOf, type Failed } from './inputs.ts'
import { checkOutput, writeOutput } from './output.ts'
import { note, print, printJson } from './terminal.ts'

/** Enough for the header of any table of results. */
const HEADER_BYTES = 512

type Content = string | Uint8Array

/** How a command's rows look, other than as JSON. */
export interface Layout<Row> {
  table(rows: Row[]): string
  csv?(rows: (Row | Failed)[]): string
  /** What else -o can write, by extension. */
  formats?: Record<string, (rows: Row[]) => Content | Promise<Content>>
}

export interface Results<Row> {
  /** Whether programs will read them, as JSON. */
  isJson: boolean
  add(row: Row | Failed): void
  finish(): Promise<void>
}

const isFailed = (row: object): row is Failed => 'error' in row && Boolean(row.error)

/** A bad file never stops the others, but it sets the exit status. */
export function reportFailure(failed: Failed, asJson = false): void {
  process.exitCode = 1
  const { file, id, error } = failed
  if (asJson) printJson({ file, id, error })
  else note(`${nameOf(failed)}: ${error.message}`)
}

/** Where a command's rows go, as -o, --json and --csv say. Anything wrong with those is refused here, before the work. */
export async function openResults<Row extends object>(flags: Flags, layout: Layout<Row>): Promise<Results<Row>> {
  const rows: (Row | Failed)[] = []
  const good = () => rows.filter((row): row is Row => !isFailed(row))
  const lines = () => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
  const writers: Record<string, () => Content | Promise<Content>> = {
    ...(layout.csv && { csv: () => layout.csv!(rows) }),
    json: () => resultsToJson(rows),
    ndjson: lines,
    jsonl: lines,
    txt: () => (good().length > 0 ? `${layout.table(good())}\n` : ''),
    ...Object.fromEntries(Object.entries(layout.formats ?? {}).map(([name, write]) => [name, () => write(good())])),
  }
  const { output } = flags
  const format = formatOf(flags, Object.keys(writers))
  // What the command writes in a format of its own may well be shapes.
  if (output) await checkOutput(output, async () => (layout.formats?.[format] ? undefined : objectionTo(output)))
  const isJson = format.includes('json')
  const isStreamed = isJson && !output

  return {
    isJson,
    add(row) {
      if (isFailed(row)) reportFailure(row, isStreamed)
      else if (isStreamed) printJson(row)
      if (!isStreamed) rows.push(row)
    },
    async finish() {
      if (isStreamed) return
      if (!output) return print(String(await writers[format]()), '')
      if (good().length === 0 && existsSync(output))
        return note(`There are no results, so ${output} is left as it was.`)
      await writeOutput(output, await writers[format]())
      note(`Wrote ${output}.`)
    },
  }
}

function formatOf({ output, json, csv }: Flags, known: string[]): string {
  if (json && csv) throw usageError('Choose one of --json and --csv.')
  const asked = json ? 'ndjson' : csv ? 'csv' : undefined
  const named = extname(output ?? '')
    .slice(1)
    .toLowerCase()
  if (!known.includes(named)) {
    if (asked || !output) return asked ?? 'txt'
    throw usageError(
      `-o takes a name that ends in one of ${known.map((each) => `.${each}`).join(', ')}, but is "${output}".`,
    )
  }
  if (!asked || named === asked || (json && named.includes('json'))) return named
  throw usageError(`--${json ? 'json' : 'csv'} does not go with -o ${output}. The name's ending is enough.`)
}

/** Earlier results may be replaced, though they have columns x and y. Shapes, labels and libraries may not. */
async function objectionTo(path: string): Promise<string | undefined> {
  const file = entryAt(path, () => {}) as NamedFile
  const bytes = await file.bytes()
  const [start] = Buffer.from(bytes.subarray(0, HEADER_BYTES)).toString().split('\r')
  if (/^(\ufefffile,(id,.*,group,|.*,error(,|$))|File )/.test(start)) return undefined
  if (start.startsWith('SHAPEVOTE')) return 'is a library'
  const { files, labelTables } = await listShapeFiles([file])
  if (labelTables.length > 0) return 'is a table of labels'
  const [first] = files
  const isShape = await first?.shape().then(Boolean, () => false)
  return isShape ? 'holds shapes, not results' : undefined
}
