import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { packFigure, unpackFigure } from '../../src/library/record.ts'
import { Store } from '../../src/library/store.ts'
import { TunedSks } from '../../src/methods/sks/variants/tuned-sks.ts'
import { digitise } from '../../src/outline/digitise.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { pareDown } from '../../src/outline/pare-down.ts'
import { circleCurvature, curvatureOf } from '../../src/methods/sks/contour.ts'

export const noTick = async () => {}
export const DEFAULTS = {
  tuning: {},
  k: 5,
  method: 'sks',
  rotation: 180,
  mirror: true,
  rerank: true,
  sigma: 4.5,
  increment: 'gaussian',
  accumulator: 'window',
  saturation: false,
}

/** Has no symmetry, so its pose is beyond doubt. */
export const FLAG = Float64Array.of(0, 0, 90, 10, 70, 35, 100, 60, 15, 55, 15, 160, 0, 160)

/** A path as the engine would hand it to a method. */
export const figureOf = (path, kind = 'rings') => unpackFigure(packFigure(pareDown({ kind, paths: [path] })))
export const randomFigures = (count, from = 0) =>
  Array.from({ length: count }, (_, i) => figureOf(randomShape(from + i)))

/** SKS over some figures, without the engine. */
export async function libraryOf(figures) {
  const [store, heap] = [new Store(), await Heap.create()]
  const [cpu, sks] = [new CpuBackend(heap), new TunedSks(store, heap)]
  const add = (more) => more.forEach((figure) => store.append(`${store.slots}`, `${store.slots}`, packFigure(figure)))
  const rank = async (figure, { exclude = [], backend = cpu, ...options } = {}) =>
    (await sks.rank([{ figure, exclude: new Set(exclude) }], { ...DEFAULTS, ...options }, backend, noTick))[0]
  add(figures)
  return { store, heap, cpu, sks, add, rank }
}

/** Each point's [back, forward], from the kernel. */
export async function segmentsOf(outline, backend) {
  const { step, segments } = curvatureOf([outline])
  const [words] = await backend.run([step], [segments])
  return Array.from(words.subarray(0, outline.pixels.length / 2), (word) => [word & 0xffff, word >> 16])
}

/** The experiment of appendix A.4: how far the mean curvature of a digitised circle is from 1 / radius. */
export async function circleError(radius, backend) {
  const circle = new Float64Array(4000).map(
    (_, i) => 0.3 + radius * (i & 1 ? Math.sin : Math.cos)(((i >> 1) * Math.PI) / 1000),
  )
  const pixels = digitise(circle)
  const segments = await segmentsOf({ pixels, radius }, backend)
  const total = segments.reduce((sum, [back, forward], i) => sum + circleCurvature(pixels, back, i, forward), 0)
  return Math.abs(total / segments.length - 1 / radius)
}
