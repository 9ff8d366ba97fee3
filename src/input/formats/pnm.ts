import { checkPixels } from '../../limits.ts'
import { type Raster, rasterOfValues } from '../../raster/raster.ts'

const [NEWLINE, RETURN, SPACE, HASH, ZERO] = [10, 13, 32, 35, 48]

/** PBM, PGM and PPM, plain (P1 to P3) or raw (P4 to P6). */
export function decodePnm(bytes: Uint8Array): Raster {
  const kind = bytes[1] - ZERO
  const isBilevel = kind % 3 === 1
  const channels = kind % 3 === 0 ? 3 : 1
  let at = 2

  function number(mostDigits = Infinity): number {
    for (let inComment = false; at < bytes.length && (inComment || bytes[at] <= SPACE || bytes[at] === HASH); at++) {
      inComment = bytes[at] === HASH || (inComment && bytes[at] !== NEWLINE && bytes[at] !== RETURN)
    }
    const start = at
    let value = 0
    while (at - start < mostDigits && bytes[at] >= ZERO && bytes[at] <= ZERO + 9)
      value = 10 * value + bytes[at++] - ZERO
    if (at === start) throw new Error(`expected a number at byte ${at}`)
    return value
  }

  const width = number()
  const height = number()
  const white = isBilevel ? 1 : number()
  if (width === 0 || height === 0 || white === 0 || white > 65535) throw new Error('its header is out of range')
  checkPixels(width, height)
  const sampleBytes = kind > 3 && white > 255 ? 2 : 1
  const rowBytes = kind === 4 ? Math.ceil(width / 8) : width * channels * sampleBytes
  // One space ends the header. A comment may come before it, and Windows makes two of a line's end.
  const hasComment = bytes[at] === HASH
  while (hasComment && at < bytes.length && bytes[at] !== NEWLINE) at++
  const hasSpare = (hasComment || bytes[at] === RETURN) && bytes.length > at + 1 + rowBytes * height
  const start = at + (hasSpare && bytes[at + 1] <= SPACE ? 2 : 1)
  if (start + rowBytes * height > bytes.length) throw new Error('it holds fewer pixels than its header says')

  function sample(i: number): number {
    if (kind <= 3) return number(isBilevel ? 1 : Infinity)
    if (kind === 4)
      return (bytes[start + Math.floor(i / width) * rowBytes + ((i % width) >> 3)] >> (~(i % width) & 7)) & 1
    return sampleBytes === 2 ? 256 * bytes[start + 2 * i] + bytes[start + 2 * i + 1] : bytes[start + i]
  }

  const count = width * height * channels
  if (kind > 4 && white === 255)
    return rasterOfValues({ width, height, channels, data: bytes.subarray(start, start + count) })
  const data = isBilevel || white === 255 ? new Uint8Array(count) : new Uint16Array(count)
  for (let i = 0; i < count; i++) data[i] = isBilevel ? 255 * (1 - sample(i)) : sample(i)
  return rasterOfValues({ width, height, channels, data })
}
