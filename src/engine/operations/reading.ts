import { ShapevoteError, toFailure, type Failure } from '../../errors.ts'
import { readShape } from '../../input/read-shape.ts'
import { packFigure } from '../../library/record.ts'
import { toOutline, type Figure } from '../../outline/figure.ts'
import { tidy, withoutSpecks } from '../../outline/tidy.ts'
import type { Outline, Reading, SegmentOptions, Shape } from '../../types.ts'
import { yieldToEvents, type Job, type Parcel } from '../job.ts'

export interface Recorded {
  record: Uint8Array<ArrayBuffer>
  /** The label inside a JSON file. */
  label?: string
}

/** The one way in for stored shapes and queries alike, so that a shape equals its stored self to the bit. */
export async function recordOf(shape: Shape): Promise<Recorded> {
  const { figure, label } = await readShape(shape)
  return { record: packFigure(tidy(figure)), label }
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

/** Outlines keep their full detail, so matching one gives the same answer as matching its file. */
export async function readingOf(shape: Shape, options: SegmentOptions): Promise<Reading> {
  const { figure, objects, label, picture } = await readShape(shape, options)
  // Refuses what `match` would refuse.
  tidy(figure)
  const reading = { shape: outlineOf(figure), objects: objects().flatMap(outlineIfAny) }
  return { ...reading, ...(label !== undefined && { label }), ...(picture && { picture }) }
}

const outlineOf = ({ kind, paths }: Figure): Outline =>
  toOutline({ kind, paths: kind === 'rings' ? withoutSpecks(paths) : paths })

function outlineIfAny(figure: Figure): Outline[] {
  try {
    return [outlineOf(figure)]
  } catch (error) {
    if (error instanceof ShapevoteError) return []
    throw error
  }
}
