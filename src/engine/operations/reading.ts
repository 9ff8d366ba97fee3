import { ShapevoteError, toFailure, type Failure } from '../../errors.ts'
import { type Found, joinDoubts, readShape } from '../../input/read-shape.ts'
import { packFigure } from '../../library/record.ts'
import { toOutline, type Figure } from '../../outline/figure.ts'
import { surplusIn, pareDown, withoutSpecks } from '../../outline/pare-down.ts'
import type { Reading, SegmentOptions, Shape } from '../../types.ts'
import { yieldToEvents, type Job, type Parcel } from '../job.ts'

export interface Recorded extends Pick<Found, 'isUnclear'> {
  record: Uint8Array<ArrayBuffer>
  /** The label inside a JSON file. */
  label?: string
  /** Why the outline may not be the object's. */
  doubt?: string
}

/** The one way in for stored shapes and queries alike, so that a shape equals its stored self to the bit. */
export async function recordOf(shape: Shape): Promise<Recorded> {
  const { figure, label, doubt, isUnclear } = await readShape(shape, {}, { onlyFigure: true })
  return { record: packFigure(pareDown(figure)), label, doubt: joinDoubts(doubt, surplusIn(figure)), isUnclear }
}

/** `work` on the record of each parcel that can be read. */
export async function mapRecords<T>(
  job: Job,
  parcels: Parcel[],
  work: (recorded: Recorded) => T,
): Promise<(T | { error: Failure })[]> {
  const results: (T | { error: Failure })[] = []
  for (const parcel of parcels) {
    await yieldToEvents(job)
    try {
      results.push('error' in parcel ? parcel : work(await recordOf(parcel.shape)))
    } catch (error) {
      results.push({ error: toFailure(error) })
    }
  }
  return results
}

/** With `isPacked`, which only the page uses, the outlines are in flat arrays. */
export type ReadSettings = SegmentOptions & { isPacked?: boolean }

/** Outlines keep their full detail, so matching one gives the same answer as matching its file. */
export async function readingOf(shape: Shape, { isPacked, ...options }: ReadSettings): Promise<Reading> {
  const { figure, objects, label, picture, doubt: ofFile } = await readShape(shape, options)
  // Refuses what `match` would refuse.
  pareDown(figure)
  const doubt = joinDoubts(ofFile, surplusIn(figure))
  const outlineOf = (isPacked ? toPacked : toOutline) as typeof toOutline
  const reading = { shape: outlineOf(cleaned(figure)), objects: objects().flatMap(cleanedIfAny).map(outlineOf) }
  return { ...reading, ...(label !== undefined && { label }), ...(doubt && { doubt }), ...(picture && { picture }) }
}

/** An outline in flat arrays, which are several times smaller to hold and quicker to send than lists of points. */
export type Packed = { rings: Flat[] } | { strokes: Flat[] }
type Flat = Float32Array | Float64Array

export const toPacked = ({ kind, paths }: Figure): Packed => (kind === 'rings' ? { rings: paths } : { strokes: paths })

const cleaned = ({ kind, paths }: Figure): Figure => ({ kind, paths: kind === 'rings' ? withoutSpecks(paths) : paths })

function cleanedIfAny(figure: Figure): Figure[] {
  try {
    return [cleaned(figure)]
  } catch (error) {
    if (error instanceof ShapevoteError) return []
    throw error
  }
}
