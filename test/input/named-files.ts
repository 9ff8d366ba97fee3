import { bytesOf, FLAG } from './fixtures.ts'

export const COLUMNS = bytesOf(FLAG.join('\n'))

/** `content` is text or bytes. */
export function file(path, content = COLUMNS) {
  const bytes = typeof content === 'string' ? bytesOf(content) : content
  return { path, size: bytes.length, bytes: async () => bytes }
}

/** `contents` maps names to their content, or just lists them. */
export function folder(path, contents) {
  const entries = Array.isArray(contents) ? contents.map((name) => [name]) : Object.entries(contents)
  return { path, files: entries.map(([name, content]) => file(`${path}/${name}`, content)) }
}
