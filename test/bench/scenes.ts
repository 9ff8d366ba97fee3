import { Bitmap } from '../../src/outline/bitmap.ts'
import { frameOf } from '../../src/outline/frame.ts'
import { chain, invert, similarity, transformPath, transformPoint } from '../../src/outline/matrix.ts'
import { boundsOf, norm, pathLength, signedArea } from '../../src/outline/measure.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { resample } from '../../src/outline/resample.ts'

/** An entry, with its rings or strokes as flat paths and with its centre and its width. */
export function asPiece(entry) {
  const paths = (entry.shape.rings ?? entry.shape.strokes).map((ring) => Float64Array.from(ring.flat()))
  const frame = frameOf(paths, 'rings' in entry.shape)
  const across = Array.from({ length: 18 }, (_, i) => {
    const { left, right } = boundsOf(paths.map((path) => transformPath(similarity((i * Math.PI) / 18, 1), path)))
    return right - left
  })
  return { ...entry, paths, frame, across: Math.max(...across) }
}

const polygon = (corners, squeeze = 1) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / corners
    return [100 * Math.cos(angle), 100 * squeeze * Math.sin(angle)]
  })

export const SIMPLE = Object.entries({
  circle: polygon(128),
  square: polygon(4),
  bar: polygon(4, 0.15),
  triangle: polygon(3),
}).map(([id, ring]) => asPiece({ id, label: id, shape: { rings: [ring] } }))

/** Squares of `grain` pixels, each with the grey that `greyOf` makes of a random number. */
export function noise(side, grain, greyOf) {
  const columns = Math.ceil(side / grain)
  const random = seededRandom(grain)
  const greys = Array.from({ length: columns * columns }, () => greyOf(random()))
  const greyAt = (i) => greys[Math.floor(i / side / grain) * columns + Math.floor((i % side) / grain)]
  const data = new Uint8ClampedArray(4 * side * side).map((_, i) => (i % 4 === 3 ? 255 : greyAt(i >> 2)))
  return { width: side, height: side, data }
}

/** A piece with its centre at (x, y), and its angle in degrees. */
export function place(piece, { x, y, angle = 0, scale = 1, mirrored = false }) {
  const centred = similarity(0, 1, -piece.frame.x, -piece.frame.y)
  const matrix = chain(centred, similarity((angle * Math.PI) / 180, scale, x, y, mirrored))
  return { piece, x, y, angle, scale, mirrored, matrix, rings: piece.paths.map((path) => transformPath(matrix, path)) }
}

/** Placed pieces, merged, white on black. Each comes back with the share of its outline that is in sight. */
export function draw(placed, side) {
  const masks = placed.map(({ rings }) => maskOf(rings, side))
  const data = new Uint8ClampedArray(4 * side * side)
  const pixels = new Uint32Array(data.buffer).fill(0xff000000)
  for (const mask of masks) for (let i = 0; i < mask.length; i++) if (mask[i]) pixels[i] = 0xffffffff
  const truth = placed.map((one, p) => {
    const points = pointsOn(one.rings, 2)
    const isInSight = ([x, y]) =>
      Math.min(x, y) >= 0 &&
      Math.max(x, y) < side &&
      masks.every((mask, m) => m === p || !mask[Math.floor(y) * side + Math.floor(x)])
    return { ...one, visible: points.filter(isInSight).length / points.length }
  })
  return { picture: { width: side, height: side, data }, truth }
}

function maskOf(rings, side) {
  const { left, top, right, bottom } = boundsOf(rings)
  const [x0, y0] = [Math.floor(left) - 1, Math.floor(top) - 1]
  const bitmap = new Bitmap(Math.ceil(right) - x0 + 2, Math.ceil(bottom) - y0 + 2)
  bitmap.fill(rings.map((ring) => transformPath(similarity(0, 1, -x0, -y0), ring)))
  const mask = new Uint8Array(side * side)
  for (let y = Math.max(0, y0); y < Math.min(side, bottom); y++) {
    for (let x = Math.max(0, x0); x < Math.min(side, right); x++) mask[y * side + x] = +bitmap.has(x - x0, y - y0)
  }
  return mask
}

function pointsOn(rings, spacing) {
  return rings.flatMap((ring) => {
    const points = resample(ring, true, Math.ceil(pathLength(ring, true) / spacing))
    return Array.from({ length: points.length / 2 }, (_, i) => [points[2 * i], points[2 * i + 1]])
  })
}

/**
 * 3 to 8 shapes at any angle, 120 to 350 pixels across, about one in four of them a stranger to the library. Most lie
 * against an earlier one, since shapes thrown at random seldom overlap by much, and some run off the edge.
 */
export function randomScene(seed, library, strangers, { side = 1024, mirror = false } = {}) {
  const random = seededRandom(seed)
  const between = (low, high) => low + (high - low) * random()
  const pick = (list) => list[Math.floor(random() * list.length)]
  const placed = []
  for (let count = Math.floor(between(3, 9)); count > 0; count--) {
    const isStranger = random() < 0.25
    const piece = pick(isStranger ? strangers : library)
    const across = between(120, 350)
    const neighbour = random() < 0.65 && pick(placed)
    const [heading, distance] = [between(0, 2 * Math.PI), between(0.3, 0.8) * across]
    const [x, y] = neighbour
      ? [neighbour.x + distance * Math.cos(heading), neighbour.y + distance * Math.sin(heading)]
      : [between(0, side), between(0, side)]
    const inside = (value) => Math.max(0.2 * across, Math.min(side - 0.2 * across, value))
    const pose = { x: inside(x), y: inside(y), angle: between(-180, 180), scale: across / piece.across }
    placed.push({ ...place(piece, { ...pose, mirrored: mirror && random() < 0.5 }), isStranger })
  }
  return draw(placed, side)
}

/** The farthest that either outline lies from the other, over the true shape's width. */
export function outlineError(truth, piece, { matrix }) {
  const across = truth.piece.across * truth.scale
  const outlines = [truth.rings, piece.paths.map((path) => transformPath(matrix, path))]
  const [coarse, fine] = [across / 20, across / 200].map((spacing) => outlines.map((rings) => pointsOn(rings, spacing)))
  const gap = ([x, y], others) => others.reduce((least, [u, v]) => Math.min(least, norm(x - u, y - v)), Infinity)
  const farthest = (from, to) => Math.max(...from.map((point) => gap(point, to)))
  return Math.max(farthest(coarse[0], fine[1]), farthest(coarse[1], fine[0])) / across
}

/** In degrees, pixels and per cent. */
export function poseError(truth, { matrix, angle, scale }) {
  const [x, y] = transformPoint(matrix, truth.piece.frame.x, truth.piece.frame.y)
  return {
    angle: Math.abs(((angle - truth.angle + 540) % 360) - 180),
    place: norm(x - truth.x, y - truth.y),
    scale: 100 * Math.abs(scale / truth.scale - 1),
  }
}

/** Pairs finds with a scene's shapes. A find is right if its label is and its outline lies within 2 % of the size. */
export function graded(truth, found, pieces) {
  const shapes = truth.filter(({ isStranger }) => !isStranger).map((shape) => ({ ...shape, isFound: false }))
  const finds = found.map((find) => {
    const piece = pieces.find(({ id }) => id === find.id)
    const shape = shapes.find(
      (each) => !each.isFound && each.piece.label === find.label && outlineError(each, piece, find.pose) <= 0.02,
    )
    if (shape) shape.isFound = true
    return { ...find, shape, error: shape && poseError(shape, find.pose) }
  })
  return { shapes, finds }
}

/** A piece less a share of its outline: by a straight `cut`, a round `bite`, or one stretch, left `open` or closed by a `chord`. */
export function cutAway(piece, share, how, seed) {
  const random = seededRandom(seed)
  const points = pointsOn([mainOf(piece)], piece.across / 300)
  const start = Math.floor(random() * points.length)
  const kept = [...points.slice(start), ...points.slice(0, start)].slice(0, Math.round((1 - share) * points.length))
  const pose = similarity(2 * Math.PI * random(), 0.5 + random(), 500, 500)
  const moved = (path) => path.map(([x, y]) => transformPoint(pose, x, y))
  if (how === 'open') return { strokes: [moved(kept)] }
  if (how === 'chord') return { points: moved(kept) }

  // The points that go are those farthest along a direction, or nearest to the start.
  const heading = 2 * Math.PI * random()
  const [x0, y0] = points[start]
  const depth = (x, y) => (how === 'cut' ? x * Math.cos(heading) + y * Math.sin(heading) : norm(x - x0, y - y0))
  const limit = points.map(([x, y]) => depth(x, y)).sort((a, b) => a - b)[Math.floor(share * points.length)]
  const side = 400
  const { rings, matrix } = place(piece, { x: 200, y: 200, angle: 360 * random(), scale: 190 / piece.frame.radius })
  const back = invert(matrix)
  const mask = maskOf(rings, side)
  const data = new Uint8ClampedArray(4 * side * side)
  const pixels = new Uint32Array(data.buffer).fill(0xff000000)
  for (let i = 0; i < mask.length; i++) {
    if (mask[i] && depth(...transformPoint(back, (i % side) + 0.5, Math.floor(i / side) + 0.5)) > limit) pixels[i] = -1
  }
  return { width: side, height: side, data }
}

const mainOf = ({ paths }) => paths.reduce((a, b) => (Math.abs(signedArea(b)) > Math.abs(signedArea(a)) ? b : a))
