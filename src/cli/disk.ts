import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { checkBytes, MAX_ARCHIVE_BYTES, type Folder, type NamedFile } from '../files.ts'
import { ShapevoteError, type Failure } from '../index.ts'

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or folder. Check the path.',
  ENOTDIR: 'There is no such file or folder. Check the path.',
  EACCES: 'Permission is denied. Check who may use it.',
  EISDIR: 'This is a folder. Name a file.',
}

export function diskError(error: unknown): ShapevoteError {
  if (error instanceof ShapevoteError) return error
  const { code = '', message } = error as NodeJS.ErrnoException
  return new ShapevoteError('unreadable-file', CAUSES[code] ?? message, { cause: error })
}

export function failureOf(error: unknown): Failure {
  const { code, message } = diskError(error)
  return { code, message }
}

// Reading is synchronous: for many small files, that is several times faster than the thread pool.
function fileAt(path: string, size: number): NamedFile {
  async function bytes(): Promise<Uint8Array> {
    checkBytes(size, MAX_ARCHIVE_BYTES)
    try {
      return readFileSync(path)
    } catch (error) {
      throw diskError(error)
    }
  }
  return { path, size, bytes }
}

/** The file or folder at an absolute path. Whatever cannot be opened, there or below, goes to `onError`. */
export function entryAt(path: string, onError: (path: string, error: unknown) => void): NamedFile | Folder | undefined {
  const files: NamedFile[] = []

  /** `above` holds the real paths of the enclosing folders, since a link may lead back to one. */
  function visit(at: string, above: string[]): void {
    try {
      const stats = statSync(at)
      if (stats.isFile()) files.push(fileAt(at, stats.size))
      if (!stats.isDirectory()) return
      const real = realpathSync(at)
      if (above.includes(real)) return
      for (const name of readdirSync(at)) visit(`${at.replace(/\/$/, '')}/${name}`, [...above, real])
    } catch (error) {
      // System files such as .Trashes are often closed to users, and would be skipped anyway.
      if (!/(^|\/)(\.|\$RECYCLE\.BIN|System Volume Information|lost\+found)/i.test(at.slice(path.length)))
        onError(at, error)
    }
  }

  try {
    const stats = statSync(path)
    if (stats.isFile()) return fileAt(path, stats.size)
    if (stats.isFIFO()) {
      // A pipe can be read only once.
      const bytes = readFileSync(path)
      return { path, size: bytes.length, bytes: async () => bytes }
    }
    if (!stats.isDirectory()) throw new ShapevoteError('unreadable-file', 'This is a device. Name a file or a folder.')
  } catch (error) {
    return void onError(path, error)
  }
  visit(path, [])
  return { path, files }
}
