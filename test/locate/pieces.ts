import { onTestFinished } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { asPiece, draw, place } from '../bench/scenes.ts'
import { outlineOf } from '../engine/shapes.ts'

export const piecesOf = (count, first = 0) =>
  Array.from({ length: count }, (_, i) =>
    asPiece({ id: `s${first + i}`, label: `l${first + i}`, shape: outlineOf(first + i) }),
  )

/** A matcher that goes when the test ends. */
export async function matcherOf(pieces, backend = 'cpu') {
  const matcher = await createMatcher({ backend, threads: 1 })
  onTestFinished(() => matcher.dispose())
  await matcher.add(pieces.map(({ id, label, shape }) => ({ id, label, shape })))
  return matcher
}

/** Each of `poses` is a piece, its x, y and width in pixels, and any angle and mirroring. */
export const sceneOf = (poses, side = 512) =>
  draw(
    poses.map(([piece, x, y, across, more]) => place(piece, { x, y, scale: across / piece.across, ...more })),
    side,
  )

/** A made-up photo: blotches of all sizes and colours, one over another. */
export function texture(seed, width = 480, height = 360) {
  const random = seededRandom(seed)
  const data = new Uint8ClampedArray(4 * width * height).fill(128)
  for (let n = 0; n < (width * height) / 250; n++) {
    const [x, y, radius, phase] = [width * random(), height * random(), 4 + 30 * random() ** 3, 7 * random()]
    const colour = [255 * random(), 255 * random(), 255 * random()]
    for (let v = Math.max(0, Math.floor(y - 2 * radius)); v < Math.min(height, y + 2 * radius); v++) {
      for (let u = Math.max(0, Math.floor(x - 2 * radius)); u < Math.min(width, x + 2 * radius); u++) {
        const wave = Math.sin(phase + (2 * (u - x)) / radius) * Math.cos(2 * phase + (3 * (v - y)) / radius)
        if (Math.hypot(u - x, v - y) > radius * (1 + 0.6 * wave)) continue
        colour.forEach((tone, c) => (data[4 * (v * width + u) + c] = (data[4 * (v * width + u) + c] + tone) / 2))
      }
    }
  }
  return { width, height, data: data.map((value, i) => (i % 4 === 3 ? 255 : value)) }
}
