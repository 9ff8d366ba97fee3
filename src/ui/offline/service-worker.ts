// Keeps a copy of the page for use offline. The build fills in RELEASE.
declare const RELEASE: { id: string; files: string[] }

// The DOM's types, which the rest of the page needs, do not describe a service worker.
export interface WorkerEvent {
  request: Request
  waitUntil(work: Promise<unknown>): void
  respondWith(response: Promise<Response>): void
}
declare const self: {
  registration: { scope: string }
  clients: { claim(): Promise<void> }
  skipWaiting(): Promise<void>
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void
}

const { scope } = self.registration
const { id, files } = RELEASE
/** Other copies of the page on this origin have caches of their own. */
const PREFIX = `shapevote ${scope} `
const CACHE = PREFIX + id
const addressOf = (path: string) => new URL(path, scope).href.replace(/(index\.html)?([?#].*)?$/, '')

/** Where storage fails there is no copy, and the network still answers. */
async function copyOf(address: string): Promise<Response | undefined> {
  const copy = await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true }).catch(() => {})
  // A navigation refuses a response that was reached by a redirect.
  return copy?.redirected ? new Response(copy.body, copy) : (copy ?? undefined)
}

async function builtInLibraries(): Promise<string[]> {
  const response = await copyOf(addressOf('libraries.json'))
  const listed: { url: string }[] = (await response?.json().catch(() => {})) ?? []
  return listed.map(({ url }) => addressOf(url)).filter((address) => address.startsWith(scope))
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE)
  const fresh = (path: string) => new Request(path, { cache: 'no-cache' })
  await cache.addAll([...files, fresh('./'), fresh('libraries.json'), 'icon.svg'])
  // Libraries after the first may be large, so they are kept only once they have been opened.
  for (const [i, url] of (await builtInLibraries()).entries()) {
    if (i === 0 || (await caches.match(url))) await cache.add(fresh(url))
  }
  await self.skipWaiting()
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE)
  await Promise.all(old.map((name) => caches.delete(name)))
  await self.clients.claim()
}

const keep = async (address: string, response: Response) => (await caches.open(CACHE)).put(address, response)

/** A built file's name changes with its content, so its copy is always right. For the rest, the network comes first. */
async function respond(event: WorkerEvent): Promise<Response> {
  const { request } = event
  const address = addressOf(request.url)
  const copy = await copyOf(address)
  if (copy && files.some((file) => addressOf(file) === address)) return copy
  try {
    const response = await fetch(request)
    // The page's own copy is replaced only with a whole release, since it names that release's files.
    const isKept = address === addressOf('libraries.json') || (await builtInLibraries()).includes(address)
    if (response.status === 200 && isKept) event.waitUntil(keep(address, response.clone()))
    return response
  } catch (error) {
    if (copy) return copy
    throw error
  }
}

self.addEventListener('install', (event) => event.waitUntil(install()))
self.addEventListener('activate', (event) => event.waitUntil(activate()))
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(respond(event))
})
