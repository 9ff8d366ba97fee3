// Opens the page from its stored copy where the host is out of reach, failing or slow.
import { addressOf, builtInLibraries, copyOf, keep, retireOthers, scope, storeRelease, sweep } from './releases.ts'

// The DOM's types, which the rest of the page needs, do not describe a service worker.
export interface WorkerEvent {
  request: Request
  waitUntil(work: Promise<unknown>): void
  respondWith(response: Promise<Response>): void
}
declare const self: {
  clients: { claim(): Promise<void> }
  skipWaiting(): Promise<void>
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void
}

/** How long a file that has a copy waits for the host. */
const PATIENCE_MS = 1500
/** Opening the page takes several files in a row. After one has waited in vain, the others do not for this long. */
const IMPATIENT_MS = 10_000
/** The host asks who the user is, which the browser must see. */
const UNAUTHORISED = [401, 407]
const CATALOGUE = addressOf('libraries.json')

let gaveUpAt = -Infinity

async function fetchAndKeep(event: WorkerEvent, address: string): Promise<Response> {
  const response = await fetch(event.request)
  // The page's own copy is replaced only with a whole release, since it names that release's files.
  const isKept = address === CATALOGUE || (await builtInLibraries()).includes(address)
  if (response.status === 200 && isKept) event.waitUntil(keep(address, response.clone()))
  return response
}

/** Rejects unless the host gives a whole answer that is no error. */
async function sound(response: Response): Promise<Response> {
  if (response.status >= 400 && !UNAUTHORISED.includes(response.status)) throw new Error(response.statusText)
  await response.clone().blob()
  return response
}

async function respond(event: WorkerEvent): Promise<Response> {
  const address = addressOf(event.request.url)
  // A built file's name changes with its content, so a copy from any release is right.
  if (address.startsWith(`${scope}assets/`)) return (await copyOf(address, null)) ?? fetch(event.request)
  // Each tab asks for this once, as it opens.
  if (address === CATALOGUE) event.waitUntil(sweep())

  const copy = await copyOf(address)
  if (!copy) return fetchAndKeep(event, address)
  const fresh = fetchAndKeep(event, address)
    .then(sound)
    .catch(() => copy)
  if (Date.now() - gaveUpAt < IMPATIENT_MS) return copy
  const inTime = await Promise.race([fresh, new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS))])
  if (!inTime) gaveUpAt = Date.now()
  return inTime ?? copy
}

self.addEventListener('install', (event) => event.waitUntil(storeRelease().then(() => self.skipWaiting())))
self.addEventListener('activate', (event) => event.waitUntil(retireOthers().then(() => self.clients.claim())))
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(respond(event))
})
