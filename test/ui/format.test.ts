import { expect, test } from 'vitest'
import { ShapevoteError } from '../../src/errors.ts'
import { messageOf, percent } from '../../src/ui/util/format.ts'

test('a share rounds to the nearest per cent, but never to all or none', () => {
  const shares = [0, 0.00001, 0.004, 0.29, 0.9899, 0.996, 0.99999, 1]
  expect(shares.map(percent)).toEqual(['0%', '0.1%', '0.4%', '29%', '99%', '99.6%', '99.9%', '100%'])
})

test('a message for programmers is put in plain words, and any other is kept', () => {
  expect(messageOf(new ShapevoteError('disposed', 'This matcher has been disposed.'))).toMatch(
    /^The library was closed/,
  )
  expect(messageOf(new DOMException('', 'QuotaExceededError'))).toMatch(/no room/)
  expect(messageOf({ code: 'unreadable-file', message: 'The file is empty.' })).toBe('The file is empty.')
})
