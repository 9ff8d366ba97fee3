// What the page draws. Unlike the other entry points, this one is free to change between versions.
import { locateArguments } from './engine/api/call-locate.ts'
import { callTrace } from './engine/api/call-trace.ts'
import { clientOf } from './engine/api/client.ts'
import type {
  BackendStatus,
  Inspection,
  InspectOptions,
  Lap,
  PlacedPixels,
  Portrait,
  RaceOptions,
  Survey,
  TraceInspection,
} from './engine/inspect/inspection.ts'
import { searchOf } from './engine/api/match-options.ts'
import { backendChoice, count } from './engine/api/options.ts'
import type { BackendChoice, LocateOptions, Matcher, MatchOptions, Shape, TraceOptions } from './types.ts'

export * from './engine/api/records.ts'
export type * from './engine/inspect/inspection.ts'
export type { Accumulator, Contour, Explanation } from './library/method.ts'
export type { Mark, Picture, Tile } from './methods/picture.ts'

/** A match, with the query's curvature and the accumulators of one of its matches. `partial` is off unless given. */
export async function inspect(
  matcher: Matcher,
  shape: Shape,
  { chosen, ...options }: InspectOptions = {},
): Promise<Inspection> {
  const { call, prepare } = clientOf(matcher)
  return call('inspect', [await prepare(shape), searchOf({ partial: false, ...options }), chosen], options)
}

/** A match under any method, with its time and pictures of how that method describes the shape. */
export async function portray(matcher: Matcher, shape: Shape, options: MatchOptions = {}): Promise<Portrait> {
  const { call, prepare } = clientOf(matcher)
  return call('describeForLab', [await prepare(shape), searchOf(options)], options)
}

/** A picture as it was decoded, upright. A large one is shrunk: to `side` pixels at most, if that is given. Null for an outline. */
export async function pixelsOf(matcher: Matcher, shape: Shape, side?: number): Promise<PlacedPixels | null> {
  const { call, prepare } = clientOf(matcher)
  return call('pixels', [await prepare(shape), side])
}

/** What `locate` finds, with the seen and hidden parts of each find, and the map of votes. */
export async function survey(matcher: Matcher, picture: Shape, options: LocateOptions = {}): Promise<Survey> {
  const client = clientOf(matcher)
  return client.call('inspectLocate', await locateArguments(client, picture, options), options)
}

/** Rejects, and changes nothing, where `gpu` is chosen and there is none. */
export async function chooseBackend(matcher: Matcher, choice: BackendChoice): Promise<BackendStatus> {
  return clientOf(matcher).call('chooseBackend', [backendChoice(choice)])
}

/** Waits until it is known whether there is a GPU. */
export async function backendStatus(matcher: Matcher): Promise<BackendStatus> {
  return clientOf(matcher).call('chooseBackend', [])
}

/** Times both back ends on this shape at several library sizes. The matcher's own library is left as it is. */
export async function race(
  matcher: Matcher,
  shape: Shape,
  { sizes, ...options }: RaceOptions & { signal?: AbortSignal } = {},
  onLap?: (lap: Lap) => void,
): Promise<Lap[]> {
  const { call, prepare } = clientOf(matcher)
  const checked = sizes?.map((size) => count('Each size', size))
  return call('race', [await prepare(shape), searchOf({ ...options, partial: false }), checked], {
    signal: options.signal,
    onProgress: onLap,
  })
}

/** Times both back ends as they look for the library's shapes in this picture. */
export async function raceLocate(matcher: Matcher, picture: Shape, options: LocateOptions = {}): Promise<Lap> {
  const client = clientOf(matcher)
  return client.call('raceLocate', await locateArguments(client, picture, options), { signal: options.signal })
}

/** A trace, with its edge map and its primer. */
export function inspectTrace(matcher: Matcher, picture: Shape, options: TraceOptions): Promise<TraceInspection> {
  return callTrace(clientOf(matcher), picture, options)
}

/** Makers of damaged pictures to trace. */
export const loadSpecimens = () => import('./trace/specimen.ts')
