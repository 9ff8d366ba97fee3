import { messageOf } from '../../util/format.ts'
import type { LibraryInfo } from './library.ts'

const LAST_OPENED = `shapevote:${location.pathname}`

/** The libraries that came with the page. */
export async function listBuiltIn(): Promise<LibraryInfo[]> {
  const listed: Omit<LibraryInfo, 'id'>[] = await fetch('libraries.json')
    .then((response) => response.json())
    .catch((error) => Promise.reject(new Error(`libraries.json could not be read: ${messageOf(error)}`)))
  return listed.map((info) => ({ ...info, id: new URL(info.url!, location.href).pathname }))
}

/** This tab's own storage, and then the one that all tabs share. A browser that blocks them throws on any use. */
function withStorages<T>(use: (storage: Storage) => T): T[] {
  try {
    return [sessionStorage, localStorage].map(use)
  } catch {
    return []
  }
}

/** In this tab or, for a new tab, in any. */
export const lastOpened = (): string => withStorages((storage) => storage.getItem(LAST_OPENED)).find(Boolean) ?? ''

export const remember = (id: string) => withStorages((storage) => storage.setItem(LAST_OPENED, id))

/** Whether this is a first visit to the front page, with nothing in the browser's cache. */
export const isFirstVisit = (): boolean => lastOpened() === '' && location.hash === ''
