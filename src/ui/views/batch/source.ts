import { statusOf, type ResultRow, type ShapeFile } from '../../../files.ts'
import type { MatchResult, SegmentOptions } from '../../../index.ts'
import type { PackedReading } from '../../../inspect.ts'
import { pathOf } from '../../io/read-files.ts'
import type { Effect } from '../../state/libraries/effects.ts'
import { areSameOutline, flatsOf, type Packed } from '../../util/packed.ts'

/** What the user has said of a row. */
export interface Verdict {
  /** The label that they gave or accepted. */
  corrected?: string
  /** What teaching the row did, by library. */
  lessons?: Record<string, Effect>
}

export interface Row extends Verdict {
  /** Its source's. */
  key: string
  file: string
  /** Which specimen this is, in a file of several. */
  specimen?: string
  /** Which of the picture's objects this is, from 1. */
  object?: number
  shape: Packed
  /** How the user had the outline found, if not as it was at first. */
  corrections?: SegmentOptions
  result: MatchResult
  /** The outline of the best match, as it was in the library. */
  nearest?: Packed
  /** Why the outline found in a photo may be wrong. */
  doubt?: string
  isRemoved?: boolean
}

/** All that is known of one file, or of one specimen. It is plain data, so that it can be stored. */
export interface Source {
  key: string
  /** The same for the same file under any name. The first layout of the table had none. */
  fingerprint?: string
  /** Its place in the exports: when it was dropped, and then its place in that drop. */
  order: [time: number, index: number]
  /** Goes up whenever other outlines need answers, so that answers to the old ones are not stored. */
  version: number
  id?: string
  picture?: PackedReading['picture']
  /** For a picture, the side of a traced pixel. */
  pixel?: number
  /** The unit of a file that has a scale of its own. */
  unit?: string
  /** The scale that the user has set. */
  perMm?: number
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

export type Origin = Pick<ShapeFile, 'path' | 'key'> & Pick<Source, 'id' | 'order' | 'unit'> & { fingerprint: string }

export function sourceOf(key: string, { path, key: specimen, ...origin }: Origin, reading: PackedReading): Source {
  const { shape, objects, picture, doubt } = reading
  const whole = { key, file: path, specimen, shape, result: NO_RESULT }
  const rowOf = (each: Packed, i: number): Row => ({
    ...whole,
    shape: each,
    object: i + 1,
    doubt: doubt && areSameOutline(each, shape) ? doubt : undefined,
  })
  const rows = objects.length > 1 ? objects.map(rowOf) : []
  const fresh = { version: 0, isSplit: false, libraryName: '', conditions: '' }
  return { ...origin, ...fresh, key, picture, pixel: picture?.pixel, whole: { ...whole, doubt }, objects: rows }
}

/** Gives a source that was stored in the first layout what it lacks. There, only pictures had single precision. */
export function upgraded(stored: Source): Source {
  if (stored.order) return stored
  const pixel = flatsOf(stored.whole.shape)[0] instanceof Float32Array ? 1 : undefined
  const inFull = (row: Row): Row => ({ ...row, result: { ...row.result, visible: 1 } })
  return {
    ...stored,
    order: [0, 0],
    version: 0,
    pixel,
    whole: inFull(stored.whole),
    objects: stored.objects.map(inFull),
  }
}

/** A row that the user has labelled stays in the table, whether its picture is split or not. */
export function rowsOf({ whole, objects, isSplit }: Source): Row[] {
  const isShown = (row: Row) => !!row.corrected || (row === whole) !== (isSplit && objects.length > 0)
  return [whole, ...objects].filter((row) => !row.isRemoved && isShown(row))
}

/** The source with these fields changed in the row for that object. */
export function withRow(source: Source, { object }: Row, change: Partial<Row>): Source {
  const changed = (row: Row) => (row.object === object ? { ...row, ...change } : row)
  return { ...source, whole: changed(source.whole), objects: source.objects.map(changed) }
}

export const rowIn = (source: Source | undefined, { object }: Row): Row | undefined =>
  object ? source?.objects[object - 1] : source?.whole

/** Splits or joins. Where the whole picture's outline is one of its objects, the verdict on it goes along. */
export function withSplit(source: Source, isSplit: boolean): Source {
  if (isSplit === source.isSplit) return source
  const twin = source.objects.find(({ shape }) => areSameOutline(shape, source.whole.shape))
  const [from, to] = isSplit ? [source.whole, twin] : [twin, source.whole]
  const changed = { ...source, isSplit, version: source.version + 1 }
  if (!from?.corrected || !to || to.corrected || from.isRemoved) return changed
  const moved = withRow(changed, to, { corrected: from.corrected, lessons: from.lessons, isRemoved: false })
  return withRow(moved, from, { corrected: undefined, lessons: undefined })
}

export function nameOf({ file, specimen, object }: Row): string {
  const name = pathOf({ path: file, key: specimen })
  return object ? `${name} #${object}` : name
}

/** The user's label, or else the nearest. */
export const labelOf = ({ corrected, result }: Row): string => corrected ?? result.matches[0]?.label ?? ''

export const exported = ({ file, object, corrected, result }: Row): ResultRow => ({
  file,
  object,
  corrected,
  ...result,
})

export const isDoubtful = (row: Row): boolean => ['doubtful', 'unknown'].includes(statusOf(exported(row)))
