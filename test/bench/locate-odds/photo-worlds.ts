// The photos that the odds of src/locate/grey are fitted on: copies and specimens, whole and partly hidden, large and
// small, sharp and blurred, in libraries of one shape to dozens, and grey patterns.
import { readFileSync } from 'node:fs'
import { createMatcher } from '../../../src/index.ts'
import { chain, invert, similarity, transformPath, transformPoint } from '../../../src/outline/matrix.ts'
import { norm, pathLength } from '../../../src/outline/measure.ts'
import { resample } from '../../../src/outline/resample.ts'
import { seededRandom } from '../../../src/outline/random-shape.ts'
import { clutteredScene, photographed } from '../clutter.ts'
import { asPiece, place, SIMPLE } from '../scenes.ts'

const ellipse = (squeeze) =>
  asPiece({ id: `ellipse ${squeeze}`, shape: { rings: [SIMPLE[0].shape.rings[0].map(([x, y]) => [x, squeeze * y])] } })
const PLAIN = [...SIMPLE, ellipse(0.75), ellipse(0.45), SIMPLE[0]]

/** Makes each a specimen: stretched by up to this share along some axis, and bent by a part of that. */
export const varying =
  (most) =>
  (rings, { x, y, scale, piece }, random) => {
    const [axis, stretch, phase] = [Math.PI * random(), 1 + most * random(), 2 * Math.PI * random()]
    const radius = scale * piece.frame.radius
    const toAxis = chain(similarity(0, 1, -x, -y), similarity(-axis, 1))
    const bend = (value, i, ring) =>
      i & 1
        ? value / stretch
        : value * stretch + 0.4 * (stretch - 1) * radius * Math.sin(phase + (3 * ring[i + 1]) / radius)
    return rings.map((ring) => transformPath(invert(toAxis), transformPath(toAxis, ring).map(bend)))
  }

/** A photo with a sixth of its contrast, as a cloth or a bench. */
const faded = ({ width, height, data }) => ({ width, height, data: data.map((value) => 130 + value / 6) })

/** Upright boxes and frames in a few sizes, as on a machine, a building or a screen. */
function panels(seed, { width, height, data: photo }) {
  const random = seededRandom(seed)
  const data = photo.map((value) => 100 + value / 4)
  const unit = 12 + Math.floor(20 * random())
  const whole = (most) => unit * Math.floor(random() * most) + Math.floor(3 * random())
  for (let n = 0; n < (0.4 * width * height) / unit ** 2 / 4; n++) {
    const [left, top, across, down, tone] = [
      whole(width / unit),
      whole(height / unit),
      unit + whole(5),
      unit + whole(5),
      255 * random(),
    ]
    for (let y = top; y < Math.min(height, top + down); y++) {
      data.fill(tone, 4 * (y * width + left), 4 * (y * width + Math.min(width, left + across)))
    }
  }
  return { width, height, data }
}

/** A cross and a Z. An L or a T would be there by chance. */
const RECTILINEAR = ['1 0 2 0 2 1 3 1 3 2 2 2 2 3 1 3 1 2 0 2 0 1 1 1', '0 0 3 0 3 3 5 3 5 4 2 4 2 1 0 1'].map(
  (text) => {
    const numbers = text.split(' ').map((digit) => 40 * Number(digit))
    return asPiece({ id: text, shape: { rings: [numbers.flatMap((x, i) => (i & 1 ? [] : [[x, numbers[i + 1]]]))] } })
  },
)

/** Three of a library's drawings in ink, on a faint photo. */
function drawingScene(seed, library, photo) {
  const random = seededRandom(seed)
  const values = Float32Array.from(faded(photo).data)
  const truth = [0, 1, 2].map((n) => {
    const piece = library[Math.floor(random() * library.length)]
    const placed = place(piece, {
      x: 110 + 210 * n,
      y: 120 + 240 * random(),
      angle: 360 * random(),
      scale: (120 + 80 * random()) / piece.across,
    })
    const pen = 0.7 + 1.5 * random()
    for (const path of placed.rings) {
      const points = resample(path, !!piece.shape.rings, Math.ceil(2 * pathLength(path, true)) + 2)
      for (let i = 0; i < points.length; i += 2) {
        for (let k = 0; k < 49; k++) {
          const [u, v] = [Math.floor(points[i]) + (k % 7) - 3, Math.floor(points[i + 1]) + Math.floor(k / 7) - 3]
          const tone = 30 + 200 * Math.max(0, norm(u + 0.5 - points[i], v + 0.5 - points[i + 1]) - pen + 0.5)
          for (let at = 4 * (v * photo.width + u), c = 0; c < 3; c++) values[at + c] = Math.min(values[at + c], tone)
        }
      }
    }
    return { ...placed, isStranger: false }
  })
  return { library, truth, picture: photographed(values, photo.width, random) }
}

/** A piece of one photo, and another with three turned copies of that piece and its surroundings. */
function patternScene(seed, photos) {
  const random = seededRandom(seed)
  const between = (low, high) => low + (high - low) * random()
  const [from, ground] = [photos[seed % photos.length], photos[(7 * seed + 3) % photos.length]]
  const [width, height, left, top] = [between(50, 130), between(50, 130), between(100, 400), between(100, 250)].map(
    Math.round,
  )
  const colourAt = (x, y, c) => {
    const [u, v, at] = [(x - 0.5) % 1, (y - 0.5) % 1, 4 * (Math.floor(y - 0.5) * from.width + Math.floor(x - 0.5)) + c]
    const row = (i) => (1 - u) * from.data[i] + u * from.data[i + 4]
    return (1 - v) * row(at) + v * row(at + 4 * from.width)
  }
  const crop = new Float32Array(4 * width * height).map((_, i) =>
    colourAt(left + ((i >> 2) % width) + 0.5, top + Math.floor(i / 4 / width) + 0.5, i & 3),
  )
  const values = Float32Array.from(ground.data)
  const piece = asPiece({
    id: 'like',
    shape: {
      rings: [
        [
          [0, 0],
          [width, 0],
          [width, height],
          [0, height],
        ],
      ],
    },
  })
  const truth = [0, 1, 2].map((n) => {
    const [x, y, scale, gain] = [110 + 210 * n, between(110, 370), between(0.8, 1.2), between(0.4, 1)]
    const matrix = chain(similarity(0, 1, -width / 2, -height / 2), similarity(between(0, 7), scale, x, y))
    const back = chain(invert(matrix), [between(0.96, 1.04), 0, 0, 1, 0, 0])
    const shown = between(0.7, 1.6)
    // Another part of the photo shows through, so that no two are the same.
    const mix = between(0, 0.45)
    for (let v = Math.floor(y) - 105; v < y + 105; v++) {
      for (let u = x - 105; u < x + 105; u++) {
        const [p, q] = transformPoint(back, u + 0.5, v + 0.5)
        if (p < -6 || q < -6 || p > Math.min(width + 6, shown * width) || q > height + 6) continue
        for (let c = 0; c < 3; c++)
          values[4 * (v * ground.width + u) + c] =
            30 + gain * ((1 - mix) * colourAt(left + p, top + q, c) + mix * colourAt(20 + 200 * n + p, 300 + q, c))
      }
    }
    return { piece, x, y, scale, rings: piece.paths.map((path) => transformPath(matrix, path)), isStranger: false }
  })
  const camera = { isGrey: seed % 2 === 1, noise: 2 }
  const like = photographed(crop, width, random, camera)
  return { like, library: [piece], truth, picture: photographed(values, ground.width, random, camera) }
}

/** Each has a `name`, a `picture`, its `truth`, and a `library` or a pattern `like`. */
export async function* photoWorlds(shapes, photos) {
  const some = (count, first) => Array.from({ length: count }, (_, i) => shapes[(first + i) % shapes.length])
  function scene(name, seed, library, options = {}) {
    const strangers = shapes.filter((shape) => !library.includes(shape))
    return { name, library, ...clutteredScene(seed, library, strangers, photos, options) }
  }
  const camera = (seed) => ({ blur: [0.7, 0.7, 1.2, 2][(seed >> 1) % 4], noise: [3, 1, 6][seed % 3] })
  for (let seed = 0; seed < 112; seed++) yield scene('copies', seed, some(8, 8 * (seed >> 3)))
  // Grey scenes, which have odd seeds, are by far the harder.
  for (let seed = 601; seed < 801; seed += 2) yield scene('copies', seed, some(12, 12 * (seed >> 5)))
  for (let seed = 200; seed < 224; seed++) {
    const options = { count: 6, sizes: [50, 240], apart: 0.55, vary: varying(0.02), ...camera(seed) }
    yield scene('heaps', seed, some(24, 11 * (seed >> 3)), options)
  }
  for (let seed = 300; seed < 332; seed++) {
    yield scene('specimens', seed, some(1, seed), {
      count: 6,
      sizes: [45, 170],
      apart: 0.7,
      vary: varying(0.07),
      ...camera(seed),
    })
  }
  for (let seed = 400; seed < 456; seed++) {
    const background = seed % 4 < 2 ? faded(photos[seed % photos.length]) : undefined
    const options = {
      count: 8,
      sizes: [24, 130],
      apart: 0.85,
      vary: varying(background ? 0.1 : 0.03),
      background,
      ...camera(seed),
    }
    yield scene('plain shapes', seed, [PLAIN[seed % PLAIN.length]], options)
  }
  for (let seed = 460; seed < 476; seed++) {
    const background = panels(seed, photos[seed % photos.length])
    yield scene('panels', seed, [RECTILINEAR[(seed >> 1) % 2]], { background, ...camera(seed) })
  }
  for (let seed = 500; seed < 532; seed++) yield { name: 'patterns', ...patternScene(seed, photos) }

  const starter = await createMatcher({ library: readFileSync('public/libraries/starter.shapevote'), threads: 1 })
  const library = (await starter.get((await starter.list()).map(({ id }) => id))).map(asPiece)
  await starter.dispose()
  for (const [seed, photo] of photos.entries()) {
    yield {
      name: 'drawings',
      ...(seed % 2 ? drawingScene(seed, library, photo) : { library, picture: photo, truth: [] }),
    }
  }
}
