import { ShapevoteError } from '../../errors.ts'
import { joinDoubts, readShape } from '../../input/read-shape.ts'
import type { Settings } from '../../library/method.ts'
import type { Figure } from '../../outline/figure.ts'
import { signedArea } from '../../outline/measure.ts'
import { Aligner, type AlignSettings } from '../../study/align/alignment.ts'
import { copySets, pairsIn } from '../../study/copies.ts'
import { measuresOf, reachesEdge } from '../../study/measure/measures.ts'
import { isWithin, sizeOf } from '../../study/size.ts'
import type { Shapes } from '../../study/shapes.ts'
import type { Alignment, Grouping, Measured, Measurement, MeasureOptions } from '../../study/types.ts'
import type { Entry, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import { progressOf, yieldToEvents, type Job } from '../job.ts'

/** Other objects that add up to this share of the largest one's area are no mere crumbs. */
const RIVAL_AREA = 0.1

export async function measure(_engine: Engine, job: Job, shape: Shape, options: MeasureOptions): Promise<Measurement> {
  const { objects: isEach, perMm, ...corrections } = options
  const { figure, objects, picture, doubt, isUnclear } = await readShape(shape, corrections, { keepsRings: true })
  const pixel = picture?.pixel
  const shapes: Measured[] = []
  for (const { kind, paths } of isEach ? objects() : [figure]) {
    const outline = kind === 'rings' ? { rings: paths } : { strokes: paths }
    shapes.push({ ...measuresOf({ kind, paths }, { perMm, pixel }), atEdge: reachesEdge(paths, picture), outline })
    await yieldToEvents(job)
  }
  const crowd = !isEach && picture && !options.at ? crowdOf(objects()) : undefined
  // Where the one object ends is no question if there are many.
  const caveat = joinDoubts(crowd, isUnclear && (isEach || crowd) ? undefined : doubt)
  return { shapes, ...(picture && { picture }), ...(caveat && { doubt: caveat }) }
}

function crowdOf(objects: Figure[]): string | undefined {
  const areas = objects.map(({ paths }) => Math.abs(signedArea(paths[0]))).sort((a, b) => b - a)
  if (!(areas.slice(1).reduce((a, b) => a + b, 0) > RIVAL_AREA * areas[0])) return undefined
  return `The picture holds ${objects.length} objects, which were not measured each by itself. Ask for its objects.`
}

/** The library's shapes, numbered without the empty slots. The caller has the turn, so nothing changes them. */
async function shapesOf(engine: Engine, job: Job, mirror: boolean, rotation = 180) {
  await engine.use(job, (library) => library.catchUp(job))
  const { store, index } = engine.library
  const slots = store.occupied()
  const numbers = new Int32Array(store.slots)
  slots.forEach((slot, shape) => (numbers[slot] = shape))
  const shapes: Shapes = {
    count: slots.length,
    figureOf: (shape) => store.figure(slots[shape]),
    nearestOf: (shape) =>
      index.links
        .nearest(slots[shape], index.links.places(slots[shape]).length)
        .map(({ slot, cost }) => ({ shape: numbers[slot], cost })),
    compare: (shape, others) =>
      index.compareStored(
        slots[shape],
        others.map((other) => slots[other]),
        { rotation, mirror },
      ),
  }
  return {
    shapes,
    entryOf: (shape: number): Entry => ({ id: store.ids[slots[shape]], label: store.labels[slots[shape]] }),
  }
}

export function group(
  engine: Engine,
  job: Job,
  options: { groups?: number; map: boolean; mirror: boolean },
): Promise<Grouping> {
  return engine.inTurn(job, async () => {
    const { shapes, entryOf } = await shapesOf(engine, job, options.mirror)
    if ((options.groups ?? 1) > shapes.count) {
      if (shapes.count === 0) throw new ShapevoteError('empty-library', 'There is nothing to group. Add some shapes.')
      const found = `There are only ${shapes.count} shapes`
      throw new ShapevoteError('invalid-option', `${found}, too few for ${options.groups} groups. Ask for fewer.`)
    }
    const { groupShapes } = await import('../../study/group/grouping.ts')
    const tick = progressOf(job, shapes.count)
    const { groups, cells } = await groupShapes(shapes, options, tick)
    await tick(1, 1)
    const placed = Array.from(groups, (group, shape) => {
      const [x, y] = cells?.[shape] ?? [0, 0]
      return { ...entryOf(shape), group, x, y }
    })
    return { groups: new Set(groups).size, shapes: placed }
  })
}

export function align(engine: Engine, job: Job, sets: string[][], settings: AlignSettings): Promise<Alignment[]> {
  return engine.inTurn(job, async () => {
    const { store } = engine.library
    const total = sets.reduce((sum, ids) => sum + ids.length, 0)
    const tick = progressOf(job, total)
    let ticks = 0
    const aligner = new Aligner(settings, () => tick(++ticks, 2 * total))
    const alignments: Alignment[] = []
    for (const ids of sets) {
      const slots = ids.map((id) => store.slotOf(id))
      alignments.push(
        await aligner.align(
          slots.map((slot, i) => ({ id: ids[i], label: store.labels[slot], figure: store.figure(slot) })),
        ),
      )
    }
    return alignments
  })
}

export function duplicates(engine: Engine, job: Job, mirror: boolean): Promise<Entry[][]> {
  return engine.inTurn(job, async () => {
    const { shapes, entryOf } = await shapesOf(engine, job, mirror)
    return (await copySets(shapes, progressOf(job, shapes.count))).map((set) => set.map(entryOf))
  })
}

export function duplicatePairs(
  engine: Engine,
  job: Job,
  { mirror, rotation, size }: Pick<Settings, 'mirror' | 'rotation' | 'size'>,
) {
  return engine.inTurn(job, async () => {
    const { shapes, entryOf } = await shapesOf(engine, job, mirror, rotation)
    const tick = () => yieldToEvents(job)
    const pairs = []
    for (const set of await copySets(shapes, tick)) pairs.push(await pairsIn(shapes, set, tick))
    const sizeAt = (shape: number) => sizeOf(shapes.figureOf(shape))
    return pairs
      .flat()
      .filter(({ first, second }) => !size || isWithin(sizeAt(first) / sizeAt(second), size))
      .map(({ first, second, score }) => ({ first: entryOf(first), second: entryOf(second), score }))
  })
}
