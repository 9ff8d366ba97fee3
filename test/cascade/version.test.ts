import { crc32 } from 'node:zlib'
import { expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { readLibrary } from '../../src/library/file.ts'
import { Store } from '../../src/library/store.ts'
import { randomShape } from '../../src/outline/random-shape.ts'

// If this fails, stored data no longer fits new queries: raise `Cascade.version`, and then put both numbers here.
test('what the cascade stores changes only with its version', async () => {
  const matcher = await createMatcher({ backend: 'cpu' })
  const shapes = [0, 1, 2].flatMap((seed) => [{ points: randomShape(seed) }, { strokes: [randomShape(seed)] }])
  await matcher.add(shapes.map((shape, i) => ({ id: `${i}`, shape })))
  const { version, bytes } = readLibrary(await matcher.save(), new Store()).get('cascade')
  await matcher.dispose()
  expect([version, crc32(bytes)]).toEqual([5, 2723424085])
})
