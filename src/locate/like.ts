import type { Backend } from '../backend/backend.ts'
import { ShapevoteError } from '../errors.ts'
import { contentOf, readShape, type Content } from '../input/read-shape.ts'
import type { Tick } from '../library/method.ts'
import type { Figure } from '../outline/figure.ts'
import { chain, invert, similarity, transformPath } from '../outline/matrix.ts'
import { pareDown } from '../outline/pare-down.ts'
import { rasterOf } from '../raster/raster.ts'
import { crop, samplesOf } from '../raster/samples.ts'
import type { Box, Shape } from '../types.ts'
import { catalogueOf, entriesOf, FRAGMENTS_A_SHAPE } from './catalogue.ts'
import { isOutlinedBy, patternsOf } from './grey/pattern.ts'
import { Template, type Pattern } from './template.ts'
import type { Wanted } from './wanted.ts'

const LEAST_BOX = 8

/** What `like` shows. A box is cut from the picture at its full size. */
async function contentLike(like: Shape | Box, picture: Content): Promise<Content> {
  if (typeof like !== 'object' || like === null || !('x' in like)) return contentOf(like)
  if ('figure' in picture) throw new ShapevoteError('invalid-option', 'A box needs a picture, and this is an outline.')
  const samples = (await picture.original?.()) ?? samplesOf(picture)
  const toPixels = picture.original ? similarity(0, 1) : invert(picture.source.matrix)
  const corners = transformPath(toPixels, Float64Array.of(like.x, like.y, like.x + like.width, like.y + like.height))
  const [left, top, right, bottom] = corners.map((value, i) =>
    Math.max(0, Math.min(i & 1 ? samples.height : samples.width, Math.round(value))),
  )
  const [width, height] = [right - left, bottom - top]
  if (!(Math.min(width, height) >= LEAST_BOX)) {
    throw new ShapevoteError(
      'invalid-option',
      `The box must cover at least ${LEAST_BOX} × ${LEAST_BOX} pixels of the picture.`,
    )
  }
  const cut = rasterOf(crop(samples, { left, top, width, height }))
  const zoom = 1 / toPixels[0]
  return {
    ...cut,
    source: { width: zoom * width, height: zoom * height, matrix: chain(cut.source.matrix, similarity(0, zoom)) },
  }
}

/** A picture stands for its object's outline where that is all it shows, and else for all of its edges. */
async function shapesOf(content: Content, backend: Backend): Promise<(Figure | Pattern)[]> {
  const outline = async () => pareDown('figure' in content ? content.figure : (await readShape(content)).figure)
  if ('figure' in content) return [await outline()]
  const patterns = await patternsOf(content, backend)
  const [pattern] = patterns
  const figure = await outline().catch((error) => {
    if (error.code !== 'blank-picture' || !pattern) throw error
  })
  return figure && (!pattern || isOutlinedBy(pattern, figure)) ? [figure] : patterns
}

/** One shape or grey pattern, to be looked for in place of a library. */
export async function wantedLike(like: Shape | Box, picture: Content, backend: Backend, tick: Tick): Promise<Wanted> {
  const shapes = await contentLike(like, picture)
    .then((content) => shapesOf(content, backend))
    .catch((error) => {
      if (!(error instanceof ShapevoteError)) throw error
      throw new ShapevoteError(error.code, `The shape to look for cannot be used. ${error.message}`, { cause: error })
    })
  const templates = shapes.map((shape) => new Template(shape))
  const catalogue = await catalogueOf(
    templates.map((each, slot) => entriesOf(each, slot, 2 * FRAGMENTS_A_SHAPE, 1)),
    tick,
  )
  return {
    catalogues: [catalogue],
    templateOf: (slot) => templates[slot],
    choice: 1,
    coarseness: 1,
    few: [...templates.keys()],
  }
}
