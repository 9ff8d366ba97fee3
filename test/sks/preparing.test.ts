import { expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { packFigure } from '../../src/library/record.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { MOST_SHAPES } from '../../src/methods/sks/sks.ts'
import { libraryOf, randomFigures } from './library.ts'

test.each([{}, { segments: true }])(
  'with %o the first query reports, can be cancelled, and goes on',
  async (tuning) => {
    const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
    await matcher.add(Array.from({ length: 140 }, (_, i) => ({ id: `${i}`, shape: { points: randomShape(i) } })))
    const controller = new AbortController()
    const reports = []
    const ask = (options) => matcher.match({ points: randomShape(139) }, { method: 'sks', tuning, ...options })
    const cancelled = ask({ signal: controller.signal, onPrepare: () => controller.abort() })
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
    const { matches } = await ask({ onPrepare: (...report) => reports.push(report) })
    expect(reports).toEqual([64, 128].map((done) => [done, 140]))
    expect(matches[0]).toMatchObject({ id: '139', score: 1 })
    await matcher.dispose()
  },
)

test('a library past the limit is refused before any model is made', async () => {
  const [figure] = randomFigures(1)
  const { store, heap, rank } = await libraryOf([])
  const record = packFigure(figure)
  for (let i = 0; i <= MOST_SHAPES; i++) store.append(`${i}`, 'same', record)
  const bytes = heap.buffer.byteLength
  await expect(rank(figure)).rejects.toMatchObject({ code: 'too-large', message: expect.stringContaining('20000') })
  expect(heap.buffer.byteLength).toBe(bytes)
})
