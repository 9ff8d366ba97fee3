import { nothing, svg } from 'lit'
import type { Outline } from '../../../index.ts'
import { boundsOf, pathData, type Box } from '../../util/outline-path.ts'

/** The most that a number's height may be: as a share of the picture's longer side, and of the objects' spacing. */
const SIZE_BY_SIDE = 0.028
const SIZE_BY_SPACING = 0.3
/** A digit's width, over its height. */
const DIGIT_WIDTH = 0.62
/** An object that is this many times its number's size each way is not hidden by it. */
const ROOMY = 3

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y))

/** A box for each object's number: on a large object, or on that side of a small one where it covers least. */
function placesOf(objects: Box[], picture: Box, height: number): Box[] {
  const taken = [...objects]
  return objects.map((object, i) => {
    const width = DIGIT_WIDTH * height * String(i + 1).length
    const towards = ([across, down]: number[]): Box => ({
      x: object.x + (object.width - width + across * (object.width + 1.2 * width)) / 2,
      y: object.y + (object.height - height + down * (object.height + 1.2 * height)) / 2,
      width,
      height,
    })
    if (object.width > ROOMY * width && object.height > ROOMY * height) return towards([0, 0])
    const sides = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(towards) // prettier-ignore
    const costs = sides.map((side) => taken.reduce((sum, box) => sum + overlap(side, box), -overlap(side, picture)))
    taken.push(sides[costs.findIndex((cost) => cost <= Math.min(...costs) + 1e-6 * width * height)])
    return taken.at(-1)!
  })
}

/** The outline of each separate object in a picture, with its number. */
export function objectsLayer(objects: Outline[], picture: Box) {
  if (objects.length < 2) return nothing
  const spacing = Math.sqrt((picture.width * picture.height) / objects.length)
  const size = Math.min(SIZE_BY_SIDE * Math.max(picture.width, picture.height), SIZE_BY_SPACING * spacing)
  const numbers = placesOf(objects.map(boundsOf), picture, size).map(
    ({ x, y, width, height }, i) => svg`<text x=${x + width / 2} y=${y + height / 2}>${i + 1}</text>`,
  )
  return svg`<path class="objects" d=${objects.map(pathData).join('')} />
    <g class="numbers" font-size=${size} stroke-width=${size / 4}>${numbers}</g>`
}
