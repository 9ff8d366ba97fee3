// The stored releases of the page. The build fills in RELEASE.
declare const RELEASE: { id: string; files: string[] }
declare const self: {
  registration: { scope: string }
  clients: { matchAll(options: { includeUncontrolled: true }): Promise<{ id: string }[]> }
}

export const { scope } = self.registration
/** Other copies of the page on this origin have caches of their own. */
const PREFIX = `shapevote ${scope} `
const CACHE = PREFIX + RELEASE.id
/** In the cache of a release that was replaced: the tabs that were open then, and may still ask for its files. */
const TABS = `${scope}.tabs`

export const addressOf = (path: string) => new URL(path, scope).href.replace(/(index\.html)?([?#].*)?$/, '')

/** Where storage fails there is no copy, and the network still answers. */
export async function copyOf(address: string, cacheName: string | null = CACHE): Promise<Response | undefined> {
  const options = { ignoreSearch: true, ignoreVary: true, ...(cacheName && { cacheName }) }
  const copy = await caches.match(address, options).catch(() => {})
  // A navigation refuses a response that was reached by a redirect.
  return copy?.redirected ? new Response(copy.body, copy) : (copy ?? undefined)
}

export const keep = async (address: string, response: Response) => (await caches.open(CACHE)).put(address, response)

export async function builtInLibraries(): Promise<string[]> {
  const response = await copyOf(addressOf('libraries.json'))
  const listed: { url: string }[] = (await response?.json().catch(() => {})) ?? []
  return listed.map(({ url }) => addressOf(url)).filter((address) => address.startsWith(scope))
}

export async function storeRelease(): Promise<void> {
  const cache = await caches.open(CACHE)
  const fresh = (path: string) => new Request(path, { cache: 'no-cache' })
  await cache.addAll([...RELEASE.files, fresh('./'), fresh('libraries.json'), 'icon.svg'])
  // Libraries after the first may be large, so they are kept only once they have been opened.
  for (const [i, url] of (await builtInLibraries()).entries()) {
    if (i === 0 || (await caches.match(url))) await cache.add(fresh(url))
  }
}

const openTabs = async () => (await self.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id)

const otherReleases = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE)

/** Marks every other release as replaced. */
export async function retireOthers(): Promise<void> {
  // A host may go back to a release that was once replaced.
  await (await caches.open(CACHE)).delete(TABS)
  for (const name of await otherReleases()) {
    if (!(await copyOf(TABS, name))) await (await caches.open(name)).put(TABS, Response.json(await openTabs()))
  }
}

/** Deletes the replaced releases whose tabs have all been closed or reloaded. */
export async function sweep(): Promise<void> {
  const open = await openTabs()
  for (const name of await otherReleases()) {
    const tabs: string[] | undefined = await (await copyOf(TABS, name))?.json()
    if (tabs && !tabs.some((id) => open.includes(id))) await caches.delete(name)
  }
}
