import { onTestFinished } from 'vitest'
import { createMatcher } from '../../src/index.ts'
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
