import type { Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import type { Figure } from '../../outline/figure.ts'
import { similarity, transformPath } from '../../outline/matrix.ts'
import { randomShape } from '../../outline/random-shape.ts'
import { reversed } from '../../outline/resample.ts'
import { pareDown } from '../../outline/pare-down.ts'
import type { Descriptor } from './descriptor.ts'
import { closed, closedAt } from './closed.ts'

export const MIRROR = similarity(0, 1, 0, 0, true)

/** Seeded shapes, unlike each other, whose distances set the scale of scores for any method and tuning. */
const STRANGERS = 9
let strangers: Figure[] | undefined

/** The query or its mirror image, ready to be compared. */
export interface View {
  description: unknown
  mirrored: boolean
  turn: number
  distanceTo(model: unknown, limit: number): number
}

/** One descriptor's descriptions of a library, by slot. */
export class DescriptorCache {
  readonly descriptor: Descriptor<unknown>
  readonly models: unknown[] = []
  /** The median distance between unrelated shapes. It scores one half. */
  strangerDistance = 0

  constructor(descriptor: Descriptor<unknown>) {
    this.descriptor = descriptor
  }

  /** If `tick` throws, the next call goes on from there. */
  async catchUp(store: Store, tick: Tick): Promise<void> {
    this.strangerDistance ||= await this.#measureStrangers(tick)
    for (let slot = this.models.length; slot < store.slots; slot++) {
      await tick(slot, store.slots)
      this.models.push(store.removed.has(slot) ? null : this.descriptor.describe(closedAt(store, slot)))
    }
  }

  scoreOf(distance: number): number {
    return 1 / (1 + distance / this.strangerDistance)
  }

  viewsOf(query: Figure, { rotation, mirror }: Settings): View[] {
    const figure = closed(query)
    const { descriptor } = this
    const turn = (rotation * Math.PI) / 180
    return (mirror && !descriptor.blindToMirror ? [false, true] : [false]).map((mirrored) => {
      const description = descriptor.describe(mirrored ? mirrorImage(figure) : figure)
      return { description, mirrored, turn, distanceTo: descriptor.distanceFrom(description, turn) }
    })
  }

  async #measureStrangers(tick: Tick): Promise<number> {
    strangers ??= Array.from({ length: STRANGERS }, (_, seed) =>
      pareDown({ kind: 'rings', paths: [randomShape(seed)] }),
    )
    const described: unknown[] = []
    const distances: number[] = []
    for (const figure of strangers) {
      await tick()
      const description = this.descriptor.describe(figure)
      const distanceTo = this.descriptor.distanceFrom(description, Math.PI)
      distances.push(...described.map((model) => distanceTo(model, Infinity)))
      described.push(description)
    }
    return distances.sort((a, b) => a - b)[distances.length >> 1] || 1
  }
}

/** Rings keep their first point, and still run clockwise. */
const mirrorImage = ({ kind, paths }: Figure): Figure => ({
  kind,
  paths: paths.map((ring) => reversed(transformPath(MIRROR, ring))),
})
