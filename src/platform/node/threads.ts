import { parentPort, Worker } from 'node:worker_threads'
import type { Endpoint } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { Thread } from '../thread.ts'

export function startThread(onDeath: (cause: string) => void): Thread {
  // The parent's flags may not suit a worker: --input-type, for one, stops it from starting.
  const worker = new Worker(new URL('../../engine/transport/worker.ts', import.meta.url), { execArgv: [] })
  worker.on('error', (error) => onDeath(error.message))
  worker.on('exit', () => onDeath('it exited'))
  return {
    endpoint: nodeEndpoint(worker),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  }
}

export const joinParent = (): Endpoint => nodeEndpoint(parentPort!)

/** Node cannot send a Blob that is backed by a file to another thread. */
export const sendableBlob = (blob: Blob): Promise<Blob | ArrayBuffer> => blob.arrayBuffer()

/** The most that the helpers' copies of a library may take together. */
export const helperMemoryBytes = (): number => 2 ** 30
