import { closing } from './closing.ts'
import type { Figure } from './figure.ts'
import { frameOf } from './frame.ts'
import { pathLength } from './measure.ts'
import { resample } from './resample.ts'
import { smooth } from './simplify.ts'
import { pareDown } from './pare-down.ts'

/** A seeded source of numbers from 0 up to 1 (a Weyl sequence through an integer hash). */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x2c1b3c6d)
  return () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
}

/** A draw from the standard normal distribution (Box and Muller). */
export const normalFrom = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())

/** A ring about 200 units across, different for each seed: a blob, a polygon or a star, with up to six limbs. */
export function randomShape(seed: number): Float64Array {
  const random = seededRandom(seed)
  const between = (low: number, high: number) => low + (high - low) * random()
  const corners = Math.floor(between(3, 20))
  const spikiness = random() ** 2 * 0.7
  const roughness = random() * 0.5
  const squash = between(0.25, 1)
  let body: Float64Array = new Float64Array(2 * corners)
  for (let i = 0; i < corners; i++) {
    const angle = (2 * Math.PI * (i + roughness * random())) / corners
    const radius = 80 * (1 - spikiness * (i & 1)) * (1 - roughness * random())
    body.set([radius * Math.cos(angle), squash * radius * Math.sin(angle)], 2 * i)
  }
  for (let rounds = random() < 0.6 ? 3 : 0; rounds > 0; rounds--) body = smooth(subdivided(body), true)

  const limbs = Array.from({ length: Math.floor(7 * random() ** 1.5) }, () => {
    const root = 2 * Math.floor((random() * body.length) / 2)
    const [x, y] = [0.7 * body[root], 0.7 * body[root + 1]]
    const heading = Math.atan2(y, x) + between(-0.7, 0.7)
    return limb(x, y, heading, between(35, 120), between(-1.5, 1.5), between(3, 16), between(1, 12))
  })
  return closing({ rings: [body, ...limbs], lines: [] }, 2, 128)
}

function subdivided(ring: Float64Array): Float64Array {
  return Float64Array.from({ length: 2 * ring.length }, (_, i) => {
    const from = 2 * (i >> 2) + (i & 1)
    return i & 2 ? (ring[from] + ring[(from + 2) % ring.length]) / 2 : ring[from]
  })
}

const LIMB_JOINTS = 8

function limb(x: number, y: number, heading: number, length: number, bend: number, base: number, tip: number) {
  const ring = new Float64Array(4 * LIMB_JOINTS)
  for (let i = 0; i < LIMB_JOINTS; i++) {
    const along = i / (LIMB_JOINTS - 1)
    const width = base + (tip - base) * along
    const [cos, sin] = [Math.cos(heading + bend * along), Math.sin(heading + bend * along)]
    ring.set([x + width * sin, y - width * cos], 2 * i)
    ring.set([x - width * sin, y + width * cos], ring.length - 2 - 2 * i)
    x += (cos * length) / LIMB_JOINTS
    y += (sin * length) / LIMB_JOINTS
  }
  return ring
}

/** The frequencies of the waves that bend a figure, in radians for each RMS radius: a few broad ones, a few fine. */
const WAVES = [1.2, 1.2, 1.2, 1.2, 1.2, 4, 4, 4]
/** About how far each wave tilts a line, in radians. */
const TILT = 0.07

/** Another specimen of the same kind: the figure, bent a little by seeded waves. */
export const deformed = (figure: Figure, seed: number): Figure => deformedBy(1, figure, seed)

/** The same, `strength` times as much. */
export function deformedBy(strength: number, { kind, paths }: Figure, seed: number): Figure {
  const random = seededRandom(seed)
  const normal = () => 2 * (random() + random() + random() - 1.5)
  const closed = kind === 'rings'
  const { radius, rmsRadius } = frameOf(paths, closed)
  const waves = WAVES.map((frequency) => {
    const k = frequency / rmsRadius
    const reach = () => (strength * TILT * normal()) / k
    return [k * normal(), k * normal(), 2 * Math.PI * random(), reach(), reach()]
  })
  const bent = (path: Float64Array) => {
    const points = resample(path, closed, Math.ceil((30 * pathLength(path, closed)) / radius) + 2)
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = points.subarray(i, i + 2)
      for (const [kx, ky, phase, dx, dy] of waves) {
        const height = Math.sin(kx * x + ky * y + phase)
        points[i] += dx * height
        points[i + 1] += dy * height
      }
    }
    return points
  }
  return pareDown({ kind, paths: paths.map(bent) })
}
