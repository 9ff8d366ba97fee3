import type { Shape, TraceOptions } from '../../types.ts'
import type { Client } from './client.ts'

/** The engine checks the options, so that the code for it loads only when something is traced. */
export async function callTrace({ call, prepare }: Client, picture: Shape, options?: TraceOptions) {
  const { like, edges, depth, starts, prime, harmonics, signal, onProgress } = options ?? {}
  const request = { like: like === undefined ? like : await prepare(like), edges, depth, starts, prime, harmonics }
  return call('trace', [await prepare(picture), request], { signal, onProgress })
}
