// The words that kernels read. A place is x | y << 10. A feature is a place with its κ bin above it, from bit 20.
// A pose is the place of an accumulator cell, a turn in θ bins from bit 20, and whether it is mirrored in bit 28.
import { ANGLE_BINS, PLANE_ORIGIN } from './kernels/constants.ts'

export const NO_POSE = -1

export const packPlace = (x: number, y: number): number => (x + PLANE_ORIGIN) | ((y + PLANE_ORIGIN) << 10)
export const xOf = (word: number): number => (word & 1023) - PLANE_ORIGIN
export const yOf = (word: number): number => ((word >> 10) & 1023) - PLANE_ORIGIN
export const packFeature = (place: number, kappa: number): number => (place & 0xfffff) | (kappa << 20)
const kappaOf = (feature: number): number => feature >> 20

export const packPose = (x: number, y: number, turn: number, mirrored: boolean): number =>
  packPlace(x, y) | ((((turn % ANGLE_BINS) + ANGLE_BINS) % ANGLE_BINS) << 20) | (Number(mirrored) << 28)
export const turnOf = (pose: number): number => (pose >> 20) & 255
export const isMirrored = (pose: number): boolean => pose >> 28 === 1
export const moved = (pose: number, x: number, y: number): number => pose + x + (y << 10)

let polar: Uint16Array | undefined

/** d << 8 | θ for the centre of each cell round the origin, row by row. Kernels share it, since `atan2` differs between devices. */
export function polarTable(): Uint16Array {
  if (polar) return polar
  polar = new Uint16Array(4 * PLANE_ORIGIN ** 2)
  const [last, side] = [PLANE_ORIGIN - 1, 2 * PLANE_ORIGIN]
  for (let y = 0; y < PLANE_ORIGIN; y++) {
    for (let x = 0; x < PLANE_ORIGIN; x++) {
      const d = Math.min(255, Math.sqrt((x + 0.5) ** 2 + (y + 0.5) ** 2)) << 8
      const theta = Math.floor((Math.atan2(y + 0.5, x + 0.5) * ANGLE_BINS) / (2 * Math.PI))
      polar[(PLANE_ORIGIN + y) * side + PLANE_ORIGIN + x] = d | theta
      polar[(PLANE_ORIGIN + y) * side + last - x] = d | (ANGLE_BINS / 2 - 1 - theta)
      polar[(last - y) * side + last - x] = d | (ANGLE_BINS / 2 + theta)
      polar[(last - y) * side + PLANE_ORIGIN + x] = d | (ANGLE_BINS - 1 - theta)
    }
  }
  return polar
}

/** A query's θ bin as the posed model sees it. */
export const posedAngle = (theta: number, pose: number): number =>
  ((isMirrored(pose) ? ANGLE_BINS - 1 - theta : theta) + turnOf(pose)) % ANGLE_BINS

/** A feature's cell of the model space as θ << 16 | d << 8 | κ, seen from a pose. */
export function cellOf(feature: number, pose: number): number {
  const clamped = (offset: number) => Math.max(0, Math.min(offset + PLANE_ORIGIN, 2 * PLANE_ORIGIN - 1))
  const place = polarTable()[clamped(yOf(feature) - yOf(pose)) * 2 * PLANE_ORIGIN + clamped(xOf(feature) - xOf(pose))]
  return (posedAngle(place & 255, pose) << 16) | (place & 0xff00) | kappaOf(feature)
}
