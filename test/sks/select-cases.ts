import { expect } from 'vitest'
import { holding, words } from '../../src/backend/backend.ts'
import { selectStep } from '../../src/backend/select.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'

/** Checks `select` against sorting: with many ties, absent keys, keys of all 32 bits, and too few keys. */
export async function checkSelect(backend) {
  const random = seededRandom(1)
  const queries = 2
  for (const [count, keep, range] of [
    [1, 1, 2],
    [7, 20, 3],
    [1000, 64, 5],
    [333, 333, 100],
    [70_001, 256, 2 ** 32],
  ]) {
    const keys = new Uint32Array(queries * count).map(() => random() * range)
    keys[0] = range - 1
    const chosen = words(queries * keep)
    const [found] = await backend.run([selectStep('', holding(keys), chosen, { queries, count, keep })], [chosen])
    for (let q = 0; q < queries; q++) {
      const row = keys.subarray(q * count, (q + 1) * count)
      const best = [...row.keys()]
        .filter((i) => row[i] > 0)
        .sort((a, b) => row[b] - row[a] || a - b)
        .slice(0, keep)
      const expected = [...best.sort((a, b) => a - b), ...Array(keep - best.length).fill(-1)]
      expect([...found.subarray(q * keep, (q + 1) * keep)]).toEqual(expected)
    }
  }
}
