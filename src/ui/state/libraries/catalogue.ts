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

/** A browser that blocks storage throws on any use of it; the page then only forgets the last library. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}

export const lastOpened = (): string => withStorage((storage) => storage.getItem(LAST_OPENED)) ?? ''

export const remember = (id: string) => withStorage((storage) => storage.setItem(LAST_OPENED, id))

/** Whether this is a first visit to the front page, with nothing in the browser's cache. */
export const isFirstVisit = (): boolean => lastOpened() === '' && location.hash === ''
