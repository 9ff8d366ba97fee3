import { html, nothing } from 'lit'
import { listShapeFiles, type Folder, type NamedFile, type ShapeFile } from '../../files.ts'
import { ShapevoteError, type BatchOptions, type Failure, type Matcher, type Reading } from '../../index.ts'
import { count, messageOf, whole } from '../util/format.ts'
import type { PickedFile } from './pick-files.ts'

/** Enough to keep the workers busy, and few enough for photos to fit in memory. */
const FILES_AT_ONCE = 8
/** Files are handed on in groups that double up to this: the first show at once, and the later repay helper threads. */
const LARGEST_GROUP = 128
const MOST_LISTED = 200

export interface FailedFile {
  path: string
  error: Failure
}

/** What became of the files that gave no shape. */
export interface Leftovers {
  failed: FailedFile[]
  skipped: string[]
}

export type ReadFile = ShapeFile & { reading: Reading }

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

/** Yields the shapes in files, folders and zip files a few at a time, and notes the rest in `leftovers`. */
export async function* readFiles(
  matcher: Matcher,
  picked: PickedFile[],
  leftovers: Leftovers,
  options: Required<BatchOptions>,
) {
  const { files, skipped, failed } = await listShapeFiles(inputsOf(picked))
  leftovers.skipped = leftovers.skipped.concat(skipped)
  leftovers.failed = leftovers.failed.concat(failed)

  let finished = 0
  async function read(file: ShapeFile): Promise<ReadFile[]> {
    try {
      return [{ ...file, reading: await matcher.read(await file.bytes()) }]
    } catch (error) {
      const code = error instanceof ShapevoteError ? error.code : 'unreadable-file'
      if (code === 'disposed')
        throw new Error('The library was closed before all the files were read. Drop them again.')
      leftovers.failed.push({ path: file.path, error: { code, message: messageOf(error) } })
      return []
    } finally {
      options.onProgress(++finished, files.length)
    }
  }

  options.onProgress(0, files.length)
  for (let at = 0; at < files.length;) {
    const end = Math.min(files.length, at + Math.min(at, LARGEST_GROUP))
    const gathered: ReadFile[] = []
    do {
      const some = await Promise.all(files.slice(at, (at += FILES_AT_ONCE)).map(read))
      options.signal.throwIfAborted()
      gathered.push(...some.flat())
    } while (at < end)
    yield gathered
  }
}

function listing<T>(summary: string, items: T[], isOpen: boolean, show: (item: T) => unknown) {
  if (items.length === 0) return nothing
  return html`<details class=${isOpen ? 'failures' : 'muted'} ?open=${isOpen}>
    <summary>${summary}</summary>
    <ul tabindex="0">
      ${items.slice(0, MOST_LISTED).map((item) => html`<li>${show(item)}</li>`)}
      ${items.length > MOST_LISTED ? html`<li>and ${whole(items.length - MOST_LISTED)} more</li>` : nothing}
    </ul>
  </details>`
}

export const leftoversReport = ({ failed, skipped }: Leftovers) => [
  listing(
    `${count(failed.length, 'file')} could not be read`,
    failed,
    true,
    ({ path, error }) => html`<strong>${path}</strong>: ${error.message}`,
  ),
  listing(`Skipped ${count(skipped.length, 'file')} with no shape, such as notes`, skipped, false, (path) => path),
]
