import type { Backend } from '../../../backend/backend.ts'
import type { Heap } from '../../../backend/heap.ts'
import type { Query, Settings } from '../../../library/method.ts'
import type { Store } from '../../../library/store.ts'
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { chain, invert, poseOf, stretchAlong, stretchOf, transformFigure } from '../../../outline/matrix.ts'
import type { Matrix, Pose } from '../../../types.ts'
import type { Comparison } from '../comparison.ts'
import { fitAffine } from './fit-affine.ts'
import { fitPose } from '../fit.ts'
import { unitInk } from '../ink.ts'
import type { DescribedQuery, Shortlists } from '../shortlists.ts'
import { straightened } from './straighten.ts'

/** What a match costs more for each unit of the logarithm of its stretch. It keeps a square a square. */
const STRETCH_COST = 0.1
/** A silhouette is also looked up as stretched by this much along so many axes, which undoes most of any slant. */
const [SLANT, SLANT_AXES] = [1.3, 4]
/** A shape longer than the first of these times its width is also looked up as widened, by no more than the second. */
const [LONG, MOST_WIDENING] = [1.25, 10]
/** So many of the best have their stretch fitted, and are compared again without it. */
const FITTED = 8
/** A fit with this mean gap, in RMS radii, halves a cost. Descriptions are too coarse to tell a shape from its near copy. */
const COPY_GAP = 0.003

/** The moments of a line grow more slowly than its box does, as it is stretched: by about this power. */
const BOX_POWER = 1.2

export interface StretchIndex {
  store: Store
  heap: Heap
  shortlists: Shortlists
  describe(queries: Query[]): Promise<DescribedQuery[]>
}

const costOf = (stretch: Matrix): number => STRETCH_COST * Math.log(stretchOf(stretch).ratio)

/** The stretches under which a figure is looked up, the first being none. */
function viewsOf({ kind, paths }: Figure): Matrix[] {
  const { axis, major, minor } = frameOf(paths, kind === 'rings')
  const widening = Math.min(MOST_WIDENING, (major / minor) ** BOX_POWER)
  const widenings = [widening, Math.sqrt(widening)].filter((ratio) => ratio > LONG)
  const slants = kind === 'rings' ? Array.from({ length: SLANT_AXES }, (_, i) => (Math.PI * i) / SLANT_AXES) : []
  return [
    stretchAlong(0, 1),
    ...widenings.map((ratio) => stretchAlong(axis, 1 / ratio)),
    ...slants.map((slant) => stretchAlong(slant, SLANT)),
  ]
}

/** A query's shortlist where a shape may be stretched, and the affine pose of any shape on it. */
export async function stretchedShortlist(index: StretchIndex, query: Query, settings: Settings, backend: Backend) {
  const { store, heap, shortlists } = index
  const { figure, exclude } = query
  const seenAs = (...views: Matrix[]) =>
    index.describe(views.map((view) => ({ exclude, figure: transformFigure(view, figure) })))
  const views = viewsOf(figure)
  const seen = await seenAs(...views)
  const best = new Map<number, { comparison: Comparison; view: number }>()
  // Bending would forgive the very stretch that is to cost a little.
  for (const [view, shortlist] of (await shortlists.of(seen, { ...settings, rerank: false }, backend)).entries()) {
    for (const comparison of shortlist) {
      comparison.cost += costOf(views[view])
      if (comparison.cost < (best.get(comparison.slot)?.comparison.cost ?? Infinity))
        best.set(comparison.slot, { comparison, view })
    }
  }

  const { rmsRadius } = frameOf(figure.paths, figure.kind === 'rings')
  const fits = new Map<number, { pose: Pose; gap: number }>()
  function fitOf(compared: Comparison) {
    const { slot } = compared
    if (fits.has(slot)) return fits.get(slot)!
    const { comparison, view } = best.get(slot) ?? { comparison: compared, view: 0 }
    const model = store.figure(slot)
    const modelInk = unitInk(model)
    const start = fitPose(heap, unitInk(seen[view].figure), modelInk, comparison.guesses(), settings).matrix
    const { matrix, gap } = fitAffine(heap, figure, model, chain(start, invert(views[view])), settings)
    const meant = figure.kind === 'strokes' ? straightened(matrix, model, gap * rmsRadius, settings) : matrix
    fits.set(slot, { pose: poseOf(meant, modelInk.frame), gap })
    return fits.get(slot)!
  }

  const shortlist = [...best.values()].map(({ comparison }) => comparison)
  shortlist.sort((a, b) => a.cost - b.cost || (store.ids[a.slot] < store.ids[b.slot] ? -1 : 1))
  for (const comparison of shortlist.slice(0, FITTED)) {
    const { pose, gap } = fitOf(comparison)
    const { axis, ratio } = stretchOf(pose.matrix)
    const undoing = stretchAlong(axis, 1 / Math.min(MOST_WIDENING, ratio))
    const [[{ cost }]] = await shortlists.compare(await seenAs(undoing), [comparison.slot], settings)
    comparison.cost = Math.min(comparison.cost, (cost * gap) / (gap + COPY_GAP) + costOf(undoing))
  }
  return { shortlist, poseOf: (comparison: Comparison) => fitOf(comparison).pose }
}
