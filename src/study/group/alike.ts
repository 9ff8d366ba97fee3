import type { Tick } from '../../library/method.ts'
import { coincide, mayCoincide, proportionsOf } from '../coincide.ts'
import type { Shapes } from '../shapes.ts'

/** This many members speak for a group, so that one stray or one chance copy decides nothing. */
const ENVOYS = 5
/** A group is tried against this many of the largest, so that thousands of groups are not compared in all pairs. */
const MOST_TRIED = 32

/** Links are relative, so they find groups even in the noise among copies. Groups of the same shape become one. */
export async function joinAlike(groups: Int32Array, shapes: Shapes, tick: Tick): Promise<Int32Array> {
  const members = new Map([...new Set(groups)].map((group) => [group, [] as number[]]))
  groups.forEach((group, shape) => members.get(group)!.push(shape))
  const envoysOf = (all: number[]) =>
    Array.from({ length: ENVOYS }, (_, i) => {
      const shape = all[Math.floor((i * all.length) / ENVOYS)]
      return { shape, proportions: proportionsOf(shapes.figureOf(shape)) }
    })
  type Envoys = ReturnType<typeof envoysOf>

  const areCopies = async (a: number, b: number) =>
    coincide(shapes.figureOf(a), shapes.figureOf(b), (await shapes.compare(a, [b]))[0].pose().matrix)

  async function areAlike(a: Envoys, b: Envoys): Promise<boolean> {
    let misses = 0
    for (let i = 0; i < ENVOYS && 2 * misses < ENVOYS; i++) {
      if (!mayCoincide(a[i].proportions, b[i].proportions) || !(await areCopies(a[i].shape, b[i].shape))) misses++
    }
    return 2 * misses < ENVOYS
  }

  const kept = new Map<number, Envoys>()
  const homes = new Map<number, number>()
  for (const [group, all] of [...members].sort((a, b) => b[1].length - a[1].length)) {
    const envoys = envoysOf(all)
    for (const [other, theirs] of kept)
      if (!homes.has(group) && (await areAlike(envoys, theirs))) homes.set(group, other)
    if (!homes.has(group) && kept.size < MOST_TRIED) kept.set(group, envoys)
    await tick()
  }
  return groups.map((group) => homes.get(group) ?? group)
}
