// Shapes on photos. Everything is seeded, and the photos are given, so that tests can bring made-up ones.
import { Bitmap } from '../../src/outline/bitmap.ts'
import { chain, similarity, transformPath } from '../../src/outline/matrix.ts'
import { boundsOf, norm } from '../../src/outline/measure.ts'
import { normalFrom, seededRandom } from '../../src/outline/random-shape.ts'
import { place } from './scenes.ts'

const SUBSAMPLES = 4

/** Calls `visit` with each pixel that rings touch, and the share of it that they cover. */
function forEachCovered(rings, width, height, visit) {
  const { left, top, right, bottom } = boundsOf(rings)
  const [x0, y0] = [Math.floor(left) - 1, Math.floor(top) - 1]
  const toFine = chain(similarity(0, 1, -x0, -y0), similarity(0, SUBSAMPLES))
  const fine = new Bitmap(SUBSAMPLES * Math.ceil(right - x0 + 2), SUBSAMPLES * Math.ceil(bottom - y0 + 2))
  fine.fill(rings.map((ring) => transformPath(toFine, ring)))
  for (let y = Math.max(0, y0); y < Math.min(height, bottom); y++) {
    for (let x = Math.max(0, x0); x < Math.min(width, right); x++) {
      let covered = 0
      for (let i = 0; i < SUBSAMPLES ** 2; i++) {
        covered += +fine.has(
          SUBSAMPLES * (x - x0) + (i % SUBSAMPLES),
          SUBSAMPLES * (y - y0) + Math.floor(i / SUBSAMPLES),
        )
      }
      if (covered > 0) visit(x, y, covered / SUBSAMPLES ** 2)
    }
  }
}

function blurred(values, width, sigma) {
  const reach = Math.ceil(2.5 * sigma)
  const bell = Float32Array.from({ length: 2 * reach + 1 }, (_, i) => Math.exp(-((i - reach) ** 2) / (2 * sigma ** 2)))
  const total = bell.reduce((a, b) => a + b)
  for (const step of [4, 4 * width]) {
    const from = values
    values = from.slice()
    for (let i = reach * step; i < from.length - reach * step; i++) {
      if ((i & 3) === 3) continue
      let sum = 0
      for (let k = 0; k < bell.length; k++) sum += bell[k] * from[i + (k - reach) * step]
      values[i] = sum / total
    }
  }
  return values
}

const NORMALS = Float32Array.from(
  { length: 2 ** 16 },
  (
    (random) => () =>
      normalFrom(random)
  )(seededRandom(0)),
)

/** A picture of these RGBA values as a camera would give it. */
export function photographed(values, width, random, { blur = 0.7, noise = 3, isGrey = false } = {}) {
  const soft = blurred(values, width, blur)
  const data = new Uint8ClampedArray(soft.length).fill(255)
  const grain = () => noise * NORMALS[Math.floor(random() * NORMALS.length)]
  for (let i = 0; i < data.length; i += 4) {
    if (isGrey) data[i] = data[i + 1] = data[i + 2] = 0.3 * soft[i] + 0.59 * soft[i + 1] + 0.11 * soft[i + 2] + grain()
    else for (let c = i; c < i + 3; c++) data[c] = soft[c] + grain()
  }
  return { width, height: data.length / 4 / width, data }
}

/** Paints rings in a random colour, shaded, with a quarter of a photo's texture. */
export function paint(values, { width, height, data }, { rings, x, y }, across, random) {
  const colour = [0, 1, 2].map(() => 255 * random())
  const light = 2 * Math.PI * random()
  forEachCovered(rings, width, height, (u, v, share) => {
    const shade = 1 + (0.5 * ((u - x) * Math.cos(light) + (v - y) * Math.sin(light))) / across
    for (let c = 0, i = 4 * (v * width + u); c < 3; c++, i++) {
      values[i] += share * (0.75 * colour[c] * shade + 0.25 * data[i] - values[i])
    }
  })
}

/**
 * Three shapes on a photo, 110 to 200 pixels across and at any angle, a fifth of them strangers. Every other scene is
 * grey. They keep `apart` by this share of their widths, and `vary` may make each a specimen of its shape.
 */
export function clutteredScene(seed, library, strangers, photos, options = {}) {
  const { count = 3, sizes = [110, 200], apart = 0.9, vary = (rings) => rings, background, ...camera } = options
  const random = seededRandom(seed)
  const between = (low, high) => low + (high - low) * random()
  const pick = (list) => list[Math.floor(random() * list.length)]
  const { width, height, data } = background ?? pick(photos)
  const values = Float32Array.from(data)
  const truth = []
  for (let tries = 0; truth.length < count && tries < 100 * count; tries++) {
    const across = between(sizes[0], sizes[1])
    const [x, y] = [width, height].map((side) => between(0.55 * across, side - 0.55 * across))
    if (truth.some((other) => norm(other.x - x, other.y - y) < (apart * (across + other.across)) / 2)) continue
    const isStranger = random() < 0.2
    const piece = pick(isStranger ? strangers : library)
    const placed = place(piece, { x, y, angle: between(-180, 180), scale: across / piece.across })
    const shape = { ...placed, rings: vary(placed.rings, placed, random), across, isStranger, visible: 1 }
    paint(values, pick(photos), shape, across, random)
    truth.push(shape)
  }
  return { picture: photographed(values, width, random, { isGrey: seed % 2 === 1, ...camera }), truth }
}
