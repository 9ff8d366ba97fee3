import { deformed, randomShape } from '../../src/outline/random-shape.ts'

/** So many kinds of shape, each with `sizeOf(kind)` specimens that are bent a little. */
export function kinds(count, sizeOf) {
  return Array.from({ length: count }, (_, kind) => {
    const figure = { kind: 'rings', paths: [randomShape(kind)] }
    return Array.from({ length: sizeOf(kind) }, (_, i) => ({
      id: `${kind}-${i}`,
      label: `kind ${kind}`,
      shape: { rings: deformed(figure, 1000 * kind + i).paths },
    }))
  }).flat()
}

/** The adjusted Rand index of groups against labels: 1 where they agree, and 0 for chance. */
export function adjustedRand(shapes) {
  const pairsBy = (keyOf) => {
    const counts = new Map()
    for (const shape of shapes) counts.set(keyOf(shape), (counts.get(keyOf(shape)) ?? 0) + 1)
    return [...counts.values()].reduce((sum, count) => sum + (count * (count - 1)) / 2, 0)
  }
  const [labels, groups] = [pairsBy(({ label }) => label), pairsBy(({ group }) => group)]
  const chance = (labels * groups) / pairsBy(() => 0)
  return (pairsBy(({ label, group }) => `${group} ${label}`) - chance) / ((labels + groups) / 2 - chance)
}
