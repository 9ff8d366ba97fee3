import { ShapevoteError } from '../../index.ts'

export async function fetchLibrary(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => null)
  if (response?.ok) return response.blob()
  const cause = response ? `the server answered ${response.status}` : 'there is no connection, or the server forbids it'
  throw new ShapevoteError('unreadable-file', `The library ${url} could not be fetched: ${cause}.`)
}
