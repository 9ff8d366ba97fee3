import { FRAGMENT_BYTES, OFFSET_BITS } from './kernels/constants.ts'
import type { Tick } from '../library/method.ts'
import { norm } from '../outline/measure.ts'
import { forEachFragment, coarseningsOf } from './fragments.ts'
import { angleSteps, sizeSteps } from './pose-space.ts'
import type { Template } from './template.ts'
import { growTree, type Tree } from './tree.ts'

/** A library's fragments, in the order of the tree's leaves. */
export interface Catalogue extends Omit<Tree, 'order'> {
  descriptions: Int32Array
  /** Four words each: the slot; the shape's centre in the fragment's frame, as two i16; that frame's angle and log size. */
  places: Int32Array
}

const HALF = FRAGMENT_BYTES / 4
/** An entry is a description and a place. */
const ENTRY_WORDS = 2 * HALF
/** The finest level's step, as a share of the radius; and how many levels pass before its smoothing has settled. */
const FIRST_STEP = 1 / 56
const SETTLING_LEVELS = 2
/** A slim, plain shape has little outline and tells only by its small bends, so it always gets this many steps. */
const FEWEST_STEPS = 260
const STEPS_A_FRAGMENT = 8
/** The scene has every level, so the library can skip some. */
const LEVELS_APART = 2

export const FRAGMENTS_A_SHAPE = 320
const spare = new Int32Array(FRAGMENTS_A_SHAPE * ENTRY_WORDS)

/** A shape's entries: at most `most`, the longest fragments first. */
export function entriesOf(template: Template, slot: number, most: number, coarseness: number): Int32Array {
  // Levels far finer than `most` fragments reach would be made only to be thrown away.
  const firstStep = Math.max(
    Math.min(coarseness * FIRST_STEP, template.length / FEWEST_STEPS),
    template.length / (STEPS_A_FRAGMENT * most),
  )
  const levels = template.outline
    .flatMap(({ points, closed }) =>
      [...coarseningsOf(points, closed, firstStep)].slice(SETTLING_LEVELS).filter((_, i) => i % LEVELS_APART === 0),
    )
    .sort((a, b) => b.step - a.step)
  const entries = spare.subarray(0, most * ENTRY_WORDS)
  const bytes = new Int8Array(entries.buffer)
  let at = 0
  for (const level of levels) {
    if (at === entries.length) break
    forEachFragment(level, ({ description, x, y, axisX, axisY }) => {
      if (at === entries.length) return
      const length = norm(axisX, axisY)
      const unit = 2 ** OFFSET_BITS / length ** 2
      bytes.set(description, 4 * at)
      entries[at + HALF] = slot
      entries[at + HALF + 1] =
        (Math.round(-(x * axisX + y * axisY) * unit) & 0xffff) | (Math.round((x * axisY - y * axisX) * unit) << 16)
      entries[at + HALF + 2] = angleSteps(axisX, axisY)
      entries[at + HALF + 3] = sizeSteps(length)
      at += ENTRY_WORDS
    })
  }
  return entries.slice(0, at)
}

export async function catalogueOf(shapes: Int32Array[], tick: Tick): Promise<Catalogue> {
  const count = shapes.reduce((sum, entries) => sum + entries.length / ENTRY_WORDS, 0)
  const column = (offset: number) => {
    const words = new Int32Array(count * HALF)
    let at = 0
    for (const entries of shapes) {
      for (let i = offset; i < entries.length; i += ENTRY_WORDS) {
        for (let w = 0; w < HALF; w++) words[at++] = entries[i + w]
      }
    }
    return words
  }
  const descriptions = column(0)
  const { order, ...tree } = await growTree(new Int8Array(descriptions.buffer), tick)
  const ordered = (words: Int32Array) => {
    const moved = new Int32Array(words.length)
    for (let i = 0; i < count; i++) for (let w = 0; w < HALF; w++) moved[i * HALF + w] = words[order[i] * HALF + w]
    return moved
  }
  return { ...tree, descriptions: ordered(descriptions), places: ordered(column(HALF)) }
}
