import type { Endpoint } from 'comlink'
import type { Thread } from '../thread.ts'

export function startThread(onDeath: (cause: string) => void): Thread {
  const worker = newWorker()
  worker.addEventListener('error', (event) => {
    event.preventDefault()
    onDeath(event.message || 'its script could not be loaded')
  })
  worker.addEventListener('messageerror', () => onDeath('its answer could not be read'))
  worker.addEventListener('message', ({ data }) => {
    if (data.lifeline) void navigator.locks.request(data.lifeline, () => onDeath('the browser ended it'))
  })
  return { endpoint: worker, hold: () => {}, stop: () => worker.terminate() }
}

function newWorker(): Worker {
  const here = new URL(import.meta.url)
  if (here.origin === location.origin || !here.protocol.startsWith('http')) {
    // Bundlers look for exactly this expression.
    return new Worker(new URL('../../engine/transport/worker.ts', import.meta.url), { type: 'module' })
  }
  // A worker's script must be on the page's origin, but it may import from another.
  const script = `import ${JSON.stringify(new URL('worker.js', here))}`
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' })
}

/** A worker calls this once. */
export function joinParent(): Endpoint {
  // No event tells of a worker that the browser ends, but its locks are released. Plain HTTP has no locks.
  // The price is that the page is not kept in the back/forward cache.
  const lifeline = `shapevote ${crypto.getRandomValues(new Uint32Array(4)).join('-')}`
  navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ lifeline }))).catch(() => {})
  addEventListener('messageerror', () => reportError(new Error('a message to it could not be read')))
  return self as unknown as Endpoint
}

export const sendableBlob = async (blob: Blob): Promise<Blob | ArrayBuffer> => blob

/** In GiB, where the browser does not tell: Safari, which ends a tab that takes much. */
const UNSTATED_MEMORY = 2

/** The most that the helpers' copies of a library may take together: a sixteenth of the device's memory. */
export const helperMemoryBytes = (): number =>
  ((navigator as { deviceMemory?: number }).deviceMemory ?? UNSTATED_MEMORY) * 2 ** 26
