import type { Picture, Tile } from '../picture.ts'
import type { Layers } from './layers.ts'
import { RETINA } from './retina.ts'
import { DIRECTIONS, ORIENTATIONS, type Sheet } from './v1.ts'
import { ANGLES, CURVATURES, DISTANCES, NORMALS, SECTOR } from './v4.ts'

const MAP_SIDE = 33

/** `count` squares on one scale. `paint` adds a cell's activity to a pixel of one of them. */
function images(
  title: string,
  count: number,
  side: number,
  paint: (add: (tile: number, pixel: number, activity: number) => void) => void,
): Picture {
  const sums = Array.from({ length: count }, () => new Float32Array(side * side))
  let most = Number.MIN_VALUE
  paint((tile, pixel, activity) => (most = Math.max(most, (sums[tile][pixel] += activity))))
  const tiles = sums.map((sum): Tile => ({ width: side, height: side, values: sum.map((v) => Math.min(1, v / most)) }))
  return { title, kind: 'images', tiles }
}

const byOrientation = (title: string, { side, cells }: Sheet): Picture =>
  images(title, ORIENTATIONS, side, (add) =>
    cells.forEach((activity, i) => add(i % ORIENTATIONS, Math.floor(i / DIRECTIONS), activity)),
  )

/** Each cell is drawn at its distance and angular position. */
const byCurvature = (title: string, cells: Float32Array): Picture =>
  images(title, CURVATURES, MAP_SIDE, (add) => {
    for (let pixel = 0; pixel < MAP_SIDE ** 2; pixel++) {
      const [x, y] = [pixel % MAP_SIDE, Math.floor(pixel / MAP_SIDE)].map((at) => at - (MAP_SIDE >> 1))
      const ring = Math.floor((2 * Math.hypot(x, y) * DISTANCES) / MAP_SIDE)
      const sector = Math.round((Math.atan2(y, x) / (2 * Math.PI) + 1) * ANGLES) % ANGLES
      for (let curvature = 0; ring < DISTANCES && curvature < CURVATURES; curvature++) {
        const first = sector * SECTOR + (curvature * DISTANCES + ring) * NORMALS
        add(curvature, pixel, Math.sqrt(cells.subarray(first, first + NORMALS).reduce((a, b) => a + b)))
      }
    }
  })

export const picturesOf = ({ image, S1, C1, S2, C2, F, M }: Layers): Picture[] => [
  { title: 'Retina', kind: 'images', tiles: [{ width: RETINA, height: RETINA, values: image }] },
  byOrientation('S1: edges at 0°, 45°, 90° and 135°', S1),
  byOrientation('C1: the same, pooled', C1),
  images('S2: concave, straight and convex', 3, C1.side, (add) =>
    S2.forEach(({ at, turn, response }) => add(Math.sign(turn) + 1, at, response)),
  ),
  byCurvature('C2: bends round the centre, from concave to convex', C2),
  { title: 'F: the axis, from 0° to 180°', kind: 'plot', as: 'bars', series: [F] },
  byCurvature("M: the same bends, turned to the shape's own axis", M),
]
