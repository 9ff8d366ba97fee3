import Papa from 'papaparse'

/** Text as rows of cells, one row a line. */
export interface Table {
  rows: string[][]
  delimiter: string
}

/** In order of trust: with decimal commas, a comma or a space may be part of a number. */
const DELIMITERS = ['\t', ';', '|', ' ', ',']
/** Enough lines to get past a title and a header. */
const SAMPLE_CHARACTERS = 16_384

const PLAIN = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i
const GROUPED = /^[-+]?\d{1,3}([,. '’\u00a0\u202f])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$/

/** Whether a cell is a number under either decimal mark, with or without thousands grouped. */
export const isNumeric = (cell = ''): boolean => PLAIN.test(cell) || GROUPED.test(cell)

export const countNumbers = (row: string[]): number => row.reduce((count, cell) => count + +isNumeric(cell), 0)

function split(text: string, delimiter: string): string[][] {
  const spaced = delimiter === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '') : text
  const { data } = Papa.parse<string[]>(spaced, { delimiter, newline: '\n' })
  for (const row of data) for (let i = 0; i < row.length; i++) row[i] = row[i].trim().replace('−', '-')
  return data
}

/** Splits by the delimiter that gives the most rows of two or more numbers. Undefined if none gives any. */
export function readTable(saved: string): Table | undefined {
  const text = saved.replace(/\r\n?/g, '\n').replace(/^[ \t]*#.*/gm, '')
  const sample = text.trimStart().slice(0, SAMPLE_CHARACTERS)
  const counts = DELIMITERS.map((delimiter) => split(sample, delimiter).filter((row) => countNumbers(row) >= 2).length)
  const most = Math.max(...counts)
  if (most === 0) return undefined
  const delimiter = DELIMITERS[counts.findIndex((count) => count >= most - 1 && count > 0)]
  return { rows: split(text, delimiter), delimiter }
}
