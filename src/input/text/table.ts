import Papa from 'papaparse'
import { MAX_POINTS, tooManyPoints } from '../../limits.ts'
import { countUpTo } from './count.ts'
import { namesAxes } from './layout.ts'
import { countNumbers } from './numbers.ts'
import { Row } from './row.ts'

/** Text as rows of cells, without the empty ones. */
export interface Table {
  rows: Row[]
  delimiter: string
}

/** In order of trust: with decimal commas, a comma or a space may be part of a number. */
const DELIMITERS = ['\t', ';', '|', ' ', ',']
/** Enough lines to get past a title and a header. */
const SAMPLE_CHARACTERS = 16_384
/** In a wide table this many cells count as one point against the limit, since each takes memory. */
const CELLS_A_POINT = 3

/** The rows that are not empty. */
function split(text: string, delimiter: string): Row[] {
  const spaced = delimiter === ' ' ? text.replace(/[ \t]{2,}|\t/g, ' ').replace(/^ | $/gm, '') : text
  const exceeds = (character: string, most: number) => countUpTo(spaced, character, most + 1) > most
  if (exceeds('\n', MAX_POINTS) || exceeds(delimiter, CELLS_A_POINT * MAX_POINTS)) throw tooManyPoints()
  const rows: Row[] = []
  let line = 0
  // Fast mode would first hold every line.
  Papa.parse<string[]>(spaced, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data }) {
      const cells = data.map((cell) => cell.trim().replace('−', '-'))
      line++
      if (cells.some(Boolean)) rows.push(new Row(line, cells))
    },
  })
  return rows
}

/** Splits by the delimiter that gives the most rows of two or more numbers. Undefined if none gives any. */
export function readTable(saved: string): Table | undefined {
  // A line that starts with # is a comment, unless that is a spreadsheet's error, such as #DIV/0!.
  const lines = saved.replace(/\r\n?/g, '\n')
  const text = lines.replace(/^[ \t]*#(?![A-Z/0]+[!?]|N\/A).*/gm, '')
  const sample = text.trimStart().slice(0, SAMPLE_CHARACTERS)
  const counts = DELIMITERS.map(
    (delimiter) => split(sample, delimiter).filter(({ cells }) => countNumbers(cells) >= 2).length,
  )
  const most = Math.max(...counts)
  if (most === 0) return undefined
  const delimiter = DELIMITERS[counts.findIndex((rows) => rows >= most - 1 && rows > 0)]
  const rows = split(text, delimiter)
  // NumPy writes the header as a comment.
  const line = rows[0].line - 1
  const cells = split(lines.split('\n', line).at(-1)?.replace('#', '') ?? '', delimiter)[0]?.cells ?? []
  if (cells.length === rows[0].cells.length && namesAxes(cells)) rows.unshift(new Row(line, cells))
  return { rows, delimiter }
}
