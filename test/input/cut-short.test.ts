import sharp from 'sharp'
import { expect, test } from 'vitest'
import { isCutShort } from '../../src/platform/headers/cut-short.ts'
import { fuzz, FUZZ_SEED, rounds } from '../fuzz.ts'
import { flagPixels, mutations, toBmp } from './fixtures.ts'

const { data, width, height } = flagPixels()
const picture = () => sharp(data, { raw: { width, height, channels: 4 } })
const jpeg = await picture().jpeg().toBuffer()
const FILES = {
  PNG: await picture().png().toBuffer(),
  JPEG: jpeg,
  'progressive JPEG': await picture().jpeg({ progressive: true }).toBuffer(),
  'JPEG with a thumbnail and fill bytes': Buffer.concat([
    Buffer.of(0xff, 0xd8, 0xff, 0xe1, (jpeg.length + 2) >> 8, (jpeg.length + 2) & 255),
    jpeg,
    Buffer.of(0xff, 0xff),
    jpeg.subarray(2),
  ]),
  GIF: await picture().gif().toBuffer(),
  BMP: toBmp({ data, width: 15, height: 9 }),
}

test.each(Object.entries(FILES))('a %s is whole, with more after it too, and cut short anywhere else', (_, bytes) => {
  expect([isCutShort(bytes), isCutShort(Buffer.concat([bytes, Buffer.from('a video')]))]).toEqual([false, false])
  // The last few bytes are a trailer or padding.
  for (let length = 32; length < bytes.length - 4; length += 3) expect(isCutShort(bytes.subarray(0, length))).toBe(true)
})

fuzz('the walk through a damaged picture ends, with either verdict', async () => {
  for (const file of Object.values(FILES)) {
    expect(new Set([...mutations(file, rounds(100), FUZZ_SEED)].map(isCutShort))).toEqual(new Set([true, false]))
  }
})
