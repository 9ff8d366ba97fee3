import Papa from 'papaparse'
import { namesAxes } from '../input/text/layout.ts'
import { isNumeric } from '../input/text/numbers.ts'
import { fitting, headsResults, KEY_FIELDS, FILE_FIELD, LABEL_FIELDS } from '../input/text/specimens.ts'

/** Labels by the name or path of a file, with or without its extension. */
export type LabelTable = Map<string, string>

/** The labels in a CSV that lists files. Undefined for any other text. */
export function labelTableIn(text: string): LabelTable | undefined {
  const { data } = Papa.parse<string[]>(text, { skipEmptyLines: 'greedy', transform: (cell) => cell.trim() })
  const [header = [], first] = data
  if (header.length < 2 || !first) return undefined
  const named = (fields: RegExp[]) => header.indexOf(fitting(header, fields)[0])
  const [file = -1] = [
    first.findIndex((cell) => /\.[a-z]{3,4}$/i.test(cell)),
    named([FILE_FIELD, ...KEY_FIELDS]),
  ].filter((column) => column >= 0)
  const label = header.length === 2 && file >= 0 ? 1 - file : named(LABEL_FIELDS)
  if ((file < 0 && label < 0) || (namesAxes(header) && !first.some(isNumeric))) return undefined
  // What a matcher answered is no label to learn from.
  if (file < 0 || label < 0 || header.includes('score') || headsResults(header)) return new Map()
  const rows = data.filter((row) => row[file] && row[label])
  return new Map(rows.map((row) => [row[file].replaceAll('\\', '/').replace(/^\.\//, '').normalize(), row[label]]))
}
