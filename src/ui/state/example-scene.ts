import type { Library } from './libraries/library.ts'
import { fitted, pathData } from '../util/outline-path.ts'
import type { PickedFile } from '../io/pick-files.ts'

const [WIDTH, HEIGHT] = [960, 680]
/** Each shape's x, y and size, in pixels. Neighbours overlap, and the last runs off the edge. */
const PLACES = [
  [190, 190, 250],
  [345, 275, 230],
  [650, 160, 220],
  [770, 290, 210],
  [220, 520, 200],
  [500, 490, 260],
  [885, 570, 220],
]
/** Shapes to choose from, and a prime that spreads them over a library of any size. */
const CANDIDATES = 150
const STRIDE = 7919
/** Successive turns by this many radians never repeat. */
const GOLDEN_ANGLE = 2.39996
const PEN_WIDTH = 3

let shown = 0

/** A picture of some of the library's own shapes in a heap: solid ones, where it has any. */
export async function exampleScene({ contents, matcher }: Library): Promise<PickedFile> {
  const ids = [...contents.labels.keys()]
  const turn = shown++
  const sample = Array.from({ length: CANDIDATES }, (_, i) => ids[((turn * CANDIDATES + i) * STRIDE) % ids.length])
  const entries = await matcher.get([...new Set(sample)])
  const solid = entries.filter(({ shape }) => 'rings' in shape && shape.rings.length === 1)
  const shapes = (solid.length > 0 ? solid : entries).map(({ shape }) => shape)

  const canvas = new OffscreenCanvas(WIDTH, HEIGHT)
  const context = canvas.getContext('2d')!
  context.fillStyle = '#f1f0eb'
  context.fillRect(0, 0, WIDTH, HEIGHT)
  Object.assign(context, { fillStyle: '#4a525c', strokeStyle: '#4a525c', lineWidth: PEN_WIDTH, lineJoin: 'round' })
  PLACES.forEach(([x, y, size], i) => {
    const shape = shapes[i % shapes.length]
    const path = new Path2D(pathData(fitted(shape, size, 0)))
    context.setTransform(1, 0, 0, 1, x, y)
    context.rotate((turn + i) * GOLDEN_ANGLE)
    context.translate(-size / 2, -size / 2)
    if ('rings' in shape) context.fill(path, 'evenodd')
    else context.stroke(path)
  })
  return { path: 'An example from this library', file: await canvas.convertToBlob() }
}
