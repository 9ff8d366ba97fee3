import type { Settings } from '../../library/method.ts'
import type { MatchOptions } from '../../types.ts'
import { check, count, flag, idList, isText, oneOf, perMmOf, refuseOthers } from './options.ts'

/** What a match is asked to do, besides its shape. */
export interface Search {
  settings: Settings
  exclude: string[]
}

export function searchOf(options: MatchOptions): Search {
  const { k = 5, method = 'cascade', rotation = 180, mirror = true, rerank = true, exclude = [], tuning = {} } = options
  const { sigma = 4.5, increment = 'gaussian', accumulator = 'window', saturation = false, distinct = false } = options
  check('method', method, isText(method), 'the name of a method')
  check('tuning', tuning, Object(tuning) === tuning && !Array.isArray(tuning), 'an object')
  check('rotation', rotation, typeof rotation === 'number' && rotation >= 0, 'a number of degrees from 0 to 180')
  check('sigma', sigma, Number.isFinite(sigma) && sigma > 0 && sigma <= 50, 'a number of cells above 0, up to 50')
  const { size = false } = options
  check(
    'size',
    size,
    typeof size === 'boolean' || (Number.isFinite(size) && size > 0),
    'true, false or a share above 0, such as 0.05',
  )
  const settings: Settings = {
    k: count('k', k),
    distinct: flag('distinct', distinct),
    method,
    tuning: { ...tuning },
    rotation: Math.min(rotation, 180),
    mirror: flag('mirror', mirror),
    stretch: flag('stretch', options.stretch ?? false),
    size,
    perMm: perMmOf(options.perMm) ?? 1,
    rerank: flag('rerank', rerank),
    partial: flag('partial', options.partial ?? rerank),
    unknown: flag('unknown', options.unknown ?? true),
    sigma,
    increment: oneOf('increment', increment, ['exact', 'box', 'gaussian']),
    accumulator: oneOf('accumulator', accumulator, ['window', 'full']),
    saturation: flag('saturation', saturation),
  }
  refuseOthers(options, [...Object.keys(settings), 'exclude'])
  return { settings, exclude: idList('exclude', exclude) }
}
