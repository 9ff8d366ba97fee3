import type { LocateSettings } from '../../locate/limits.ts'
import type { LocateOptions, Shape } from '../../types.ts'
import type { Client } from './client.ts'
import { locateSettingsOf } from './locate-options.ts'

/** The arguments of the operations `locate` and `inspectLocate`. */
export async function locateArguments(
  { prepare }: Client,
  picture: Shape,
  options: LocateOptions,
): Promise<[Shape, LocateSettings]> {
  const { like, ...settings } = locateSettingsOf(options)
  const isBox = typeof like === 'object' && like !== null && 'x' in like
  const sent = isBox ? { x: like.x, y: like.y, width: like.width, height: like.height } : like && (await prepare(like))
  return [await prepare(picture), { ...settings, like: sent }]
}
