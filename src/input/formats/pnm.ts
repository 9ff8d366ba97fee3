import { checkPixels } from '../../limits.ts'
import { type Raster, rasterOf } from '../../raster/raster.ts'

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
  const start = at + 1
  if (start + rowBytes * height > bytes.length) throw new Error('it holds fewer pixels than its header says')

  function sample(x: number, y: number, channel: number): number {
    if (kind <= 3) return number(isBilevel ? 1 : Infinity)
    if (kind === 4) return (bytes[start + y * rowBytes + (x >> 3)] >> (7 - (x & 7))) & 1
    const i = start + y * rowBytes + (x * channels + channel) * sampleBytes
    return sampleBytes === 2 ? 256 * bytes[i] + bytes[i + 1] : bytes[i]
  }

  const data = new Uint8ClampedArray(4 * width * height).fill(255)
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      for (let c = 0; c < channels; c++)
        data[i + c] = (255 * (isBilevel ? 1 - sample(x, y, c) : sample(x, y, c))) / white
      if (channels === 1) data[i + 1] = data[i + 2] = data[i]
    }
  }
  return rasterOf({ width, height, data })
}
