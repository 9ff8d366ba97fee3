import type { Endpoint } from 'comlink'
import type { Thread } from '../thread.ts'

export function startThread(onDeath: (cause: string) => void): Thread {
  const worker = newWorker()
  worker.addEventListener('error', (event) => {
    event.preventDefault()
    onDeath(event.message || 'its script could not be loaded')
  })
  return { endpoint: worker, hold: () => {}, stop: () => worker.terminate() }
}

function newWorker(): Worker {
  const here = new URL(import.meta.url)
  if (here.origin === location.origin || !here.protocol.startsWith('http')) {
    // Bundlers look for exactly this expression.
    return new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' })
  }
  // A worker's script must be on the page's origin, but it may import from another.
  const script = `import ${JSON.stringify(new URL('worker.js', here))}`
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' })
}

export const parentEndpoint = (): Endpoint => self as unknown as Endpoint

export const sendableBlob = async (blob: Blob): Promise<Blob | ArrayBuffer> => blob
