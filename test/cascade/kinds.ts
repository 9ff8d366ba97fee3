import { onTestFinished } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { deformedBy, randomShape } from '../../src/outline/random-shape.ts'

const ancestor = (kind) => ({ kind: 'rings' as const, paths: [randomShape(kind)] })

/** One of a kind that is unlike the other kinds. */
export const specimen = (kind, seed, strength = 1) =>
  toOutline(deformedBy(strength, ancestor(kind), 1000 * kind + seed))

/** One of a species that differs from the others of its genus less than its own members do. */
export const cousin = (species, seed) =>
  toOutline(deformedBy(1, deformedBy(0.5, ancestor(11), species), 1000 * (species + 1) + seed))

export const kinds = (labels, examples, make = specimen, first = 0) =>
  Array.from({ length: labels * examples }, (_, i) => {
    const [kind, seed] = [i % labels, first + Math.floor(i / labels)]
    return { id: `k${kind}-${seed}`, label: `k${kind}`, shape: make(kind, seed) }
  })

export async function matcherOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}
