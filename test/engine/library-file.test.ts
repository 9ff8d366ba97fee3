import { readFileSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createMatcher, ShapevoteError } from '../../src/index.ts'
import { readLibrary, writeLibrary } from '../../src/library/file.ts'
import { Store } from '../../src/library/store.ts'
import { star } from './shapes.ts'

const fixture = readFileSync(new URL('format-1.shapevote', import.meta.url))

function codeOf(bytes) {
  try {
    readLibrary(bytes, new Store())
  } catch (error) {
    expect(error).toBeInstanceOf(ShapevoteError)
    return error.code
  }
}

function changed(at, bits) {
  const bytes = Buffer.from(fixture)
  bytes[at] ^= bits
  return bytes
}

test('a file of format 1 opens whole', async () => {
  const matcher = await createMatcher({ library: fixture })
  const shapes = await matcher.get((await matcher.list()).map(({ id }) => id))
  expect(shapes.map(({ id, label, shape }) => [id, label, shape.rings?.length, shape.strokes?.length])).toEqual([
    ['stars/five.png', 'étoile ★', 1, undefined],
    ['frame', 'frame', 2, undefined],
    ['cross', '"=1+1"\n', undefined, 2],
  ])
  expect(shapes[2].shape.strokes[0].flat()).toEqual([100, 250, 200, 250].map((value) => expect.closeTo(value, 2)))
  const { matches } = await matcher.match(star(5, 0.45))
  expect(matches[0]).toMatchObject({ id: 'stars/five.png', score: expect.closeTo(1, 2) })
})

test('derived data of another version is made afresh, also when shapes are added first', async () => {
  const store = new Store()
  readLibrary(fixture, store)
  const stale = writeLibrary(store, [{ name: 'cascade', version: 2 ** 31, parts: [new Uint8Array(9)] }])
  const matcher = await createMatcher({ library: stale })
  await matcher.add([{ id: 'triangle', shape: star(3, 1) }])
  const results = await matcher.matchMany([star(3, 1), star(5, 0.45)])
  expect(results.map(({ matches }) => matches[0].id)).toEqual(['triangle', 'stars/five.png'])
})

test('opens from any offset in a buffer', () => {
  expect(codeOf(Buffer.concat([Buffer.alloc(3), fixture]).subarray(3))).toBeUndefined()
})

test('every cut is reported as truncated', () => {
  for (let length = 1; length < fixture.length; length += 7) {
    expect(codeOf(fixture.subarray(0, length))).toBe('library-truncated')
  }
})

test('every changed byte after the version is reported as damage, and so are extra bytes', () => {
  for (let at = 16; at < fixture.length; at += at < 64 ? 1 : 7) expect(codeOf(changed(at, 16))).toBe('library-damaged')
  expect(codeOf(Buffer.concat([fixture, Buffer.alloc(8)]))).toBe('library-damaged')
})

test('a newer format and a foreign file are told apart', () => {
  expect(codeOf(changed(12, 2))).toBe('library-too-new')
  expect([codeOf(Buffer.from('{"points": []}')), codeOf(Buffer.alloc(0))]).toEqual(['not-a-library', 'not-a-library'])
})

test('nonsense under a right checksum opens or is reported as damage', () => {
  const property = fc.property(fc.integer({ min: 24, max: 300 }), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    const bytes = changed(at, bits)
    bytes.writeUInt32LE(crc32(bytes.subarray(24)), 20)
    expect([undefined, 'library-damaged']).toContain(codeOf(bytes))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
