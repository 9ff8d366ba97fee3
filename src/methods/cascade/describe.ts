import * as layout from './kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'
import { closing } from '../../outline/closing.ts'
import type { Figure } from '../../outline/figure.ts'
import { frameOf } from '../../outline/frame.ts'
import { farthestFrom } from '../../outline/measure.ts'
import { startingAt } from '../../outline/resample.ts'
import { silhouette } from '../../outline/silhouette.ts'
import { project, spectrum, wavesAt, type Projection } from './algebra.ts'
import { voteGaussians } from './gaussians.ts'
import { inkOf, polarCells, RING_WIDTH } from './ink.ts'
import { levelling } from './level.ts'
import { textureOf } from './texture.ts'
import { evenRing, phaseOf, trackFeatures } from './track.ts'

/** What scripts/fit-basis.ts fits. */
export interface Basis {
  /** From a point's features to its principal components. A track keeps the first few, and the signature sees all. */
  point: Projection
  /** A bit for each track channel that a mirror image negates. */
  oddChannels: number
  signature: Projection
}

/** The closed track fills cuts narrower than twice this, in RMS radii. */
const CLOSING_RADIUS = 0.16
const CLOSING_PIXELS = 64

/** How much each part counts in the signature; set so that each has a like say in the distance. */
const SIGNATURE_WEIGHTS = { plain: 1, closed: 1, ink: 8, texture: 0.06 }

const toByte = (value: number): number => Math.max(-127, Math.min(127, Math.round(value)))
const toTurns = (radians: number): number => Math.round((radians / (2 * Math.PI)) * layout.TURNS)

/** A figure's silhouette, and the same with its deep cuts filled. Each starts from its outermost point. */
export function trackRings(figure: Figure): [plain: Float64Array, closed: Float64Array] {
  const plain = silhouette(figure)
  const { x, y, rmsRadius } = frameOf([plain], true)
  const closed = closing({ rings: [plain], lines: [] }, CLOSING_RADIUS * rmsRadius, CLOSING_PIXELS)
  return [startingAt(plain, farthestFrom(plain, x, y)), startingAt(closed, farthestFrom(closed, x, y))]
}

export const TRACKS = [
  { at: layout.PLAIN_AT, points: layout.PLAIN_POINTS, band: layout.PLAIN_BAND },
  { at: layout.CLOSED_AT, points: layout.CLOSED_POINTS, band: layout.CLOSED_BAND },
]

const trackWaves: Float32Array[] = []

/** A figure's description, and the numbers that its signature is projected from. */
export function measure(heap: Heap, figure: Figure, point: Projection) {
  const description = new Uint8Array(layout.DESCRIPTION_BYTES)
  const rings = trackRings(figure).map(evenRing)
  const components = point.bias.length
  const [plain, closed] = TRACKS.map(({ at, points }, t) => {
    const track = project(heap, trackFeatures(heap, rings[t], points), point)
    for (let i = 0; i < points * layout.TRACK_CHANNELS; i++) {
      description[at + i] = toByte(
        track[Math.floor(i / layout.TRACK_CHANNELS) * components + (i % layout.TRACK_CHANNELS)],
      )
    }
    description[layout.PHASES_AT + t] = toTurns(phaseOf(rings[t]))
    trackWaves[t] ??= wavesAt(Array.from({ length: points }, (_, i) => (2 * Math.PI * i) / points))
    return spectrum(heap, trackWaves[t], track, components, 1)
  })

  const { cells, phase } = polarCells(inkOf(figure, levelling(frameOf(figure.paths, figure.kind === 'rings'))))
  new Uint16Array(description.buffer, layout.INK_AT).set(cells)
  description[layout.PHASES_AT + 2] = toTurns(phase)
  description[layout.IS_DRAWN_AT] = Number(figure.kind === 'strokes')
  new Int32Array(description.buffer, layout.SELF_VOTE_AT)[0] = selfVote(heap, description)
  const texture = textureOf(rings[0], figure)
  description.set(texture, layout.TEXTURE_AT)

  const parts = { plain, closed, ink: inkSpectrum(heap, cells), texture }
  const summary = new Float32Array(Object.values(parts).reduce((sum, part) => sum + part.length, 0))
  let n = 0
  for (const name of Object.keys(parts) as (keyof typeof parts)[]) {
    const part = parts[name]
    for (let i = 0; i < part.length; i++) summary[n++] = SIGNATURE_WEIGHTS[name] * part[i]
  }
  return { description, summary }
}

/** The description, followed by the signature. */
export function describe(heap: Heap, figure: Figure, basis: Basis): Uint8Array<ArrayBuffer> {
  const { description, summary } = measure(heap, figure, basis.point)
  const row = new Uint8Array(layout.DESCRIPTION_BYTES + layout.SIGNATURE_BYTES)
  row.set(description)
  row.set(project(heap, summary, basis.signature).map(toByte), layout.DESCRIPTION_BYTES)
  return row
}

/** What a shape's ink polls in its own field: the most that another can share with it. */
function selfVote(heap: Heap, description: Uint8Array): number {
  return heap.temporarily(() => {
    const address = heap.put(description)
    const field = heap.reserve(layout.FIELD_BYTES)
    heap.bytes(field, layout.FIELD_BYTES).fill(0)
    heap.routines.field(address, heap.put(voteGaussians()), field, 1)
    return new Uint16Array(heap.buffer, heap.routines.tally(address, field, 0))[0]
  })
}

const INK_CHANNELS = 8

/** Harmonics round the centre of the ink in an inner, a middle and an outer band, and of its slant in the outer two. */
function inkSpectrum(heap: Heap, cells: Uint16Array): Float32Array {
  const angles = new Float64Array(cells.length)
  const channels = new Float32Array(cells.length * INK_CHANNELS)
  for (let i = 0; i < cells.length; i++) {
    angles[i] = (2 * Math.PI * (cells[i] & 63)) / layout.INK_ANGLES
    const distance = ((cells[i] >> 9) + 0.5) * RING_WIDTH
    const slant = (2 * Math.PI * ((cells[i] >> 6) & 7)) / layout.INK_TANGENTS
    const inner = Math.max(0, Math.min(1, (0.9 - distance) / 0.6))
    const outer = Math.max(0, Math.min(1, (distance - 0.9) / 0.6))
    const middle = 1 - inner - outer
    const [cos, sin] = [Math.cos(slant), Math.sin(slant)]
    const [within, beyond] = [inner + middle / 2, outer + middle / 2]
    channels.set(
      [inner, middle, outer, inner * cos, within * cos, within * sin, beyond * cos, beyond * sin],
      i * INK_CHANNELS,
    )
  }
  return spectrum(heap, wavesAt(angles), channels, INK_CHANNELS, 0.02)
}
