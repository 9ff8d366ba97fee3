import type { LocateSettings } from '../../locate/limits.ts'
import type { LocateOptions } from '../../types.ts'
import { check, count, flag, refuseOthers, share } from './options.ts'

const isPair = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && [...value].every((each) => typeof each === 'number')

export function locateSettingsOf(options: LocateOptions): LocateSettings {
  const { minScore = 0.5, maxMatches = Infinity, maxOverlap = 1, mirror = true, invert = false, threshold } = options
  const { angle = [-180, 180], scale = [0, Infinity], like, frame, previous = [] } = options
  check('frame', frame, frame === undefined || (Number.isInteger(frame) && frame >= 0), 'a whole number from 0 up')
  const areFinds = Array.isArray(previous) && previous.every((find) => Number.isFinite(find?.pose?.x))
  check('previous', previous, areFinds, 'the finds of an earlier call')
  check('angle', angle, isPair(angle) && angle.every(Number.isFinite), '[from, to], two numbers of degrees')
  const isRange = isPair(scale) && scale[0] >= 0 && scale[0] < Infinity && scale[1] >= scale[0] && scale[1] > 0
  check('scale', scale, isRange, '[least, most], two numbers from 0 up')
  const settings: LocateSettings = {
    like,
    frame,
    previous: previous.map(({ id, pose }) => ({ id, pose })),
    minScore: share('minScore', minScore),
    maxMatches: count('maxMatches', maxMatches),
    maxOverlap: share('maxOverlap', maxOverlap),
    angle: [angle[0], angle[1]],
    scale: [scale[0], scale[1]],
    mirror: flag('mirror', mirror),
    invert: flag('invert', invert),
    threshold: threshold === undefined ? undefined : share('threshold', threshold),
  }
  refuseOthers(options, Object.keys(settings), 'locate')
  return settings
}
