import { expect, test } from 'vitest'
import { verdictOf } from '../../src/library/confidence.ts'

test('a refused label is never a confident one', () => {
  expect(verdictOf([1], { known: [-Math.log(3)], right: [5] })).toEqual({
    known: false,
    confidence: expect.closeTo(0.25),
  })
  expect(verdictOf([1], { known: [0.1], right: [Math.log(9)] })).toEqual({
    known: true,
    confidence: expect.closeTo(0.9),
  })
})
