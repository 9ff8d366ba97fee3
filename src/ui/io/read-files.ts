import {
  listShapeFiles,
  type Folder,
  type Listing,
  type ListOptions,
  type NamedFile,
  type ShapeFile,
} from '../../files.ts'
import { ShapevoteError, type BatchOptions, type Failure } from '../../index.ts'
import { unlessAborted } from '../../queue.ts'
import { FILES_AT_ONCE } from '../util/device.ts'
import { messageOf } from '../util/format.ts'
import type { PickedFile } from './pick-files.ts'

/** Files are handed on in groups that double up to this: the first show at once, and the later repay helper threads. */
const LARGEST_GROUP = 128

export interface FailedFile {
  path: string
  error: Failure
}

/** What became of the files that did not simply give a new shape. */
export interface Leftovers {
  failed: FailedFile[]
  skipped: string[]
  /** Why, for the skipped files that someone might have taken for shapes. */
  reasons?: Map<string, string>
  /** Files that gave a shape, but perhaps the wrong one. */
  doubts?: { path: string; doubt: string }[]
  /** Files whose shape was there already, and under what name. */
  known?: { path: string; as: string }[]
}

/** A file's path or, for one of its specimens, FILE#KEY. */
export const pathOf = ({ path, key }: Pick<ShapeFile, 'path' | 'key'>): string =>
  key === undefined ? path : `${path}#${key}`

/** Each dropped file as it is, and each dropped folder with all that was below it. */
function inputsOf(picked: PickedFile[]): (NamedFile | Folder)[] {
  const loose: NamedFile[] = []
  const folders = new Map<string, NamedFile[]>()
  for (const { path, file } of picked) {
    const [top, ...below] = path.split('/')
    if (below.length > 0 && !folders.has(top)) folders.set(top, [])
    const list = below.length > 0 ? folders.get(top)! : loose
    list.push({ path, size: file.size, bytes: async () => new Uint8Array(await file.arrayBuffer()) })
  }
  return [...loose, ...[...folders].map(([path, files]) => ({ path, files }))]
}

/** The shapes in files, folders and zip files, before any is read. */
export const listFiles = (picked: PickedFile[], options: ListOptions): Promise<Listing> =>
  listShapeFiles(inputsOf(picked), options)

/** Yields what `read` makes of the files, group by group and in order. One that fails costs the others nothing. */
export async function* readFiles<T>(
  files: ShapeFile[],
  read: (file: ShapeFile) => Promise<T>,
  { signal, onProgress }: Required<BatchOptions>,
): AsyncGenerator<{ results: T[]; failed: FailedFile[]; group: ShapeFile[] }> {
  let finished = 0
  async function tryToRead(file: ShapeFile): Promise<{ result: T } | FailedFile> {
    try {
      return { result: await read(file) }
    } catch (error) {
      const code = error instanceof ShapevoteError ? error.code : 'unreadable-file'
      if (code === 'disposed' || code === 'worker-failed') throw error
      return { path: pathOf(file), error: { code, message: messageOf(error) } }
    } finally {
      onProgress(++finished, files.length)
    }
  }

  onProgress(0, files.length)
  for (let at = 0; at < files.length;) {
    const group = files.slice(at, at + Math.max(FILES_AT_ONCE, Math.min(at, LARGEST_GROUP)))
    at += group.length
    const outcomes: ({ result: T } | FailedFile)[] = []
    while (outcomes.length < group.length) {
      const some = group.slice(outcomes.length, outcomes.length + FILES_AT_ONCE)
      outcomes.push(...(await unlessAborted(Promise.all(some.map(tryToRead)), signal)))
    }
    const results = outcomes.flatMap((outcome) => ('result' in outcome ? [outcome.result] : []))
    yield { results, failed: outcomes.filter((outcome) => 'error' in outcome), group }
  }
}
