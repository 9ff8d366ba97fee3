import type { Entry, Matcher, MatcherOptions } from '../../types.ts'
import { callTrace } from './call-trace.ts'
import { CLIENT, createClient, type Client } from './client.ts'
import { locateSettingsOf } from './locate-options.ts'
import { searchOf } from './match-options.ts'
import { backendChoice, check, count, flag, idList, namingsOf } from './options.ts'

/** Opens a library, empty by default. In a browser its work runs in a worker; in Node, on the calling thread. */
export async function createMatcher({ backend = 'auto', library, threads }: MatcherOptions = {}): Promise<Matcher> {
  backendChoice(backend)
  if (threads !== undefined) count('threads', threads)
  const kind = Object.prototype.toString.call(library)
  const isBytes = library instanceof Blob || /^\[object (Uint8Array|ArrayBuffer)]$/.test(kind)
  check('library', library, library === undefined || isBytes, "a library file's bytes, or a Blob")

  const client = createClient()
  try {
    return matcherOver(client, await client.call('open', [{ backend, library, threads }]))
  } catch (error) {
    client.dispose()
    throw error
  }
}

function matcherOver(client: Client, size: number): Matcher & { [CLIENT]: Client } {
  const { call, prepare } = client
  return {
    [CLIENT]: client,
    get size() {
      return size
    },
    async add(entries, { skipBad = false, ...hooks } = {}) {
      const namings = namingsOf(entries)
      const shapes = Array.from(entries, ({ shape }) => shape)
      const result = await call('add', [namings, flag('skipBad', skipBad)], { ...hooks, shapes })
      size += result.added.length
      return result
    },
    async remove(ids) {
      const removed = await call('remove', [idList('ids', ids)])
      size -= removed
    },
    relabel: async (entries) => call('relabel', [namingsOf(entries, { needLabels: true }) as Entry[]]),
    list: () => call('list', []),
    get: async (ids) => call('get', [idList('ids', ids)]),
    read: async (shape, { threshold, invert, at } = {}) =>
      call('read', [await prepare(shape), { threshold, invert, at: Array.isArray(at) ? [at[0], at[1]] : at }]),
    match: async (shape, options = {}) => call('match', [await prepare(shape), searchOf(options)], options),
    locate: async (picture, options = {}) =>
      call('locate', [await prepare(picture), locateSettingsOf(options)], options),
    async matchMany(shapes, options = {}) {
      check('shapes', shapes, Array.isArray(shapes), 'a list of shapes')
      return call('matchMany', [shapes.length, searchOf(options)], { ...options, shapes: [...shapes] })
    },
    matchLibrary: async ({ leaveOneOut = false, ...options } = {}) =>
      call('matchLibrary', [{ ...searchOf(options), leaveOneOut: flag('leaveOneOut', leaveOneOut) }], options),
    distances: async (options = {}) => call('distances', [searchOf(options)], options),
    trace: async (picture, options) => (await callTrace(client, picture, options)).result,
    save: () => call('save', []),
    dispose: async () => client.dispose(),
  }
}
