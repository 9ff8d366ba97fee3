import { ANGLE_BINS, DISTANCE_BINS } from './kernels/constants.ts'
import type { Settings } from '../../library/method.ts'
import { clamped, wrapped } from '../../outline/angle.ts'
import type { Frame } from '../../outline/frame.ts'
import { chain, invert, poseOf, similarity, transformPoint } from '../../outline/matrix.ts'
import type { Pose } from '../../types.ts'
import { toFrame } from './contour.ts'
import { isMirrored, NO_POSE, packPose, turnOf, xOf, yOf } from './packing.ts'

const BIN = (2 * Math.PI) / ANGLE_BINS
const radians = (degrees: number): number => (degrees * Math.PI) / 180

/** How far the model is turned on screen when its θ bins are offset by `turn`. */
const angleAt = (query: Frame, model: Frame, turn: number, mirrored: boolean): number =>
  wrapped(mirrored ? query.axis + Math.PI + model.axis + turn * BIN : query.axis - model.axis - turn * BIN)

/** The offset of θ bins that turns the model by `angle` on screen. */
const turnAt = (query: Frame, model: Frame, angle: number, mirrored: boolean): number =>
  Math.round(((mirrored ? 1 : -1) * (angle - angleAt(query, model, 0, mirrored))) / BIN)

/**
 * Accumulator `index` of four: A1, A2, and both again for the mirror image. Where a rotation limit allows neither
 * direction of the axis, the nearer one stops at the limit.
 */
export function startingPose(query: Frame, model: Frame, index: number, { rotation, mirror }: Settings): number {
  const mirrored = index >= 2
  if (mirrored && !mirror) return NO_POSE
  const turn = ((index & 1) * ANGLE_BINS) / 2
  if (rotation >= 180) return packPose(0, 0, turn, mirrored)
  const angle = angleAt(query, model, turn, mirrored)
  // The slack keeps both directions where the axes are at right angles, whichever way rounding falls.
  if (Math.abs(angle) > Math.max(radians(rotation), Math.PI / 2) + 1e-9) return NO_POSE
  return packPose(0, 0, turnAt(query, model, clamped(angle, radians(rotation)), mirrored), mirrored)
}

/** The pose of an accumulator's peak. */
export function unpackPose(query: Frame, model: Frame, pose: number, rotation: number): Pose {
  const mirrored = isMirrored(pose)
  const angle = clamped(angleAt(query, model, turnOf(pose), mirrored), radians(rotation))
  const [x, y] = transformPoint(invert(toFrame(query, DISTANCE_BINS)), xOf(pose), yOf(pose))
  const placed = similarity(angle, query.radius / model.radius, x, y, mirrored)
  return poseOf(chain(similarity(0, 1, -model.x, -model.y), placed), model)
}

/** The accumulator cell in which a pose peaked. */
export function repackPose(query: Frame, model: Frame, { x, y, angle, mirrored }: Pose): number {
  const [column, row] = transformPoint(toFrame(query, DISTANCE_BINS), x, y).map(Math.round)
  return packPose(column, row, turnAt(query, model, radians(angle), mirrored), mirrored)
}
