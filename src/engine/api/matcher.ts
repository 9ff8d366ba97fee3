import type { Entry, Matcher, MatcherOptions } from '../../types.ts'
import { locateArguments } from './call-locate.ts'
import { callTrace } from './call-trace.ts'
import { CLIENT, createClient, type Client } from './client.ts'
import { searchOf } from './match-options.ts'
import { backendChoice, check, count, flag, idList, namingsOf, perMmOf, refuseOthers } from './options.ts'

/** Unlike `instanceof`, this holds for values from another realm too. */
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1)

/** Opens a library, empty by default. In a browser its work runs in a worker; in Node, on the calling thread. */
export async function createMatcher(options: MatcherOptions = {}): Promise<Matcher> {
  const isPlain = kindOf(options) === 'Object'
  check('The argument of createMatcher', options, isPlain, "an object of options, such as { library: a file's bytes }")
  refuseOthers(options, ['library', 'backend', 'threads'], 'createMatcher')
  const { backend = 'auto', library, threads } = options
  backendChoice(backend)
  if (threads !== undefined) count('threads', threads)
  const isBytes = library instanceof Blob || ['Uint8Array', 'ArrayBuffer'].includes(kindOf(library))
  check('library', library, library === undefined || isBytes, "a library file's bytes, or a Blob")

  const client = createClient()
  try {
    client.size = await client.call('open', [{ backend, library, threads }])
    return matcherOver(client)
  } catch (error) {
    client.dispose()
    throw error
  }
}

function matcherOver(client: Client): Matcher & { [CLIENT]: Client } {
  const { call, prepare } = client
  return {
    [CLIENT]: client,
    get size() {
      return client.size
    },
    async add(entries, { skipBad = false, perMm, ...hooks } = {}) {
      const namings = namingsOf(entries)
      for (const naming of namings) naming.perMm ??= perMmOf(perMm)
      const shapes = Array.from(entries, ({ shape }) => shape)
      const result = await call('add', [namings, flag('skipBad', skipBad)], { ...hooks, shapes })
      client.size += result.added.length
      return result
    },
    async remove(ids) {
      const removed = await call('remove', [idList('ids', ids)])
      client.size -= removed
    },
    relabel: async (entries) => call('relabel', [namingsOf(entries, { needLabels: true }) as Entry[]]),
    list: () => call('list', []),
    get: async (ids) => call('get', [idList('ids', ids)]),
    read: async (shape, { threshold, invert, at } = {}) =>
      call('read', [await prepare(shape), { threshold, invert, at: Array.isArray(at) ? [at[0], at[1]] : at }]),
    match: async (shape, options = {}) => call('match', [await prepare(shape), searchOf(options)], options),
    locate: async (picture, options = {}) => call('locate', await locateArguments(client, picture, options), options),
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
