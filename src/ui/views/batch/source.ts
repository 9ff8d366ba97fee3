import { statusOf, type ResultRow } from '../../../files.ts'
import type { MatchResult, Outline, Reading, SegmentOptions } from '../../../index.ts'
import { pack, type Packed } from '../../util/packed.ts'

export interface Row {
  /** Its source's. */
  key: string
  file: string
  /** Which of the picture's objects this is, from 1. */
  object?: number
  shape: Packed
  /** How the user had the outline found, if not as it was at first. */
  corrections?: SegmentOptions
  result: MatchResult
  /** The outline of the best match, as it was in the library. */
  nearest?: Packed
  /** The label that the user gave or accepted. */
  corrected?: string
}

/** All that is known of one file. It is plain data, so that it can be stored. */
export interface Source {
  /** The same for the same file dropped again, and another for another shape under that name. */
  key: string
  whole: Row
  /** Empty unless there are several. */
  objects: Row[]
  /** Whether each object has a row of its own. */
  isSplit: boolean
  /** The library's name, and a token of its state and the settings, when the rows were classified. */
  libraryName: string
  conditions: string
}

const NO_RESULT: MatchResult = { label: null, confidence: 0, visible: 1, matches: [] }

function fingerprintOf(outline: Packed): number {
  let hash = 0
  for (const path of Object.values(outline)[0]) for (const value of path) hash = (31 * hash + value) % 1_000_003
  return hash
}

export function sourceOf(file: string, { shape, objects, picture }: Reading): Source {
  const packed = (outline: Outline) => pack(outline, !!picture)
  const outline = packed(shape)
  const whole = { key: `${file} ${fingerprintOf(outline)}`, file, shape: outline, result: NO_RESULT }
  return {
    key: whole.key,
    whole,
    objects: objects.length > 1 ? objects.map((each, i) => ({ ...whole, shape: packed(each), object: i + 1 })) : [],
    isSplit: false,
    libraryName: '',
    conditions: '',
  }
}

export const rowsOf = ({ whole, objects, isSplit }: Source): Row[] =>
  isSplit && objects.length > 0 ? objects : [whole]

export const nameOf = ({ file, object }: Row): string => (object ? `${file} #${object}` : file)

export const exported = ({ file, object, corrected, result }: Row): ResultRow => ({
  file,
  object,
  corrected,
  ...result,
})

export const isDoubtful = (row: Row): boolean => ['doubtful', 'unknown'].includes(statusOf(exported(row)))
