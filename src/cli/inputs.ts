import { posix, resolve } from 'node:path'
import { checkBytes, listShapeFiles, type Folder, type NamedFile, type ShapeFile } from '../files.ts'
import type { Failure } from '../index.ts'
import { usageError } from './arguments.ts'
import { diskError, entryAt, withSlashes } from './disk.ts'
import { counted, note, print } from './terminal.ts'

/** `file` is the path as the user would write it. */
export interface Failed {
  file: string
  error: Failure
}
export type Input = Failed | { file: string; source: ShapeFile }
export type Loaded = Failed | { file: string; source: ShapeFile; shape: Uint8Array }

/** Files are loaded in groups: large enough to keep every thread busy, small enough to keep memory flat. */
const GROUP_BYTES = 128 * 2 ** 20
const GROUP_FILES = 4096

export function failureOf(error: unknown): Failure {
  const { code, message } = diskError(error)
  return { code, message }
}

/** A wrong option is no fault of one file, so it ends the run. */
export function failedInput(thrown: unknown): { error: Failure } {
  const error = failureOf(thrown)
  if (error.code === 'invalid-option') throw thrown
  return { error }
}

/** Every shape file under the paths, and all that could not be opened, in the order given. */
export async function listInputs(paths: string[]): Promise<Input[]> {
  if (paths.length === 0) throw usageError('Give at least one INPUT: a file or a folder.')
  const absolutes = paths.map((path) => withSlashes(resolve(path)))
  const failed: { path: string; error: Failure }[] = []
  const onError = (path: string, error: unknown) => void failed.push({ path, error: failureOf(error) })
  const listing = await listShapeFiles(
    absolutes.flatMap((path): (NamedFile | Folder)[] | NamedFile | Folder => entryAt(path, onError) ?? []),
  )
  if (listing.skipped.length > 0) note(`Skipped ${counted(listing.skipped.length, 'file')}: system files and notes.`)

  const places = new Map(absolutes.map((path, place) => [path, place]))
  const unused = new Set(absolutes)
  function locate(path: string): { place: number; file: string } {
    let place = -1
    for (let folder = path, last = ''; folder !== last; last = folder, folder = posix.dirname(folder)) {
      unused.delete(folder)
      if (place < 0) place = places.get(folder) ?? -1
    }
    const below = path.slice(absolutes[place].length)
    return { place, file: below ? posix.join(withSlashes(paths[place]), below) : paths[place] }
  }

  const inputs: (Input & { place: number })[] = [
    ...listing.files.map((source) => ({ ...locate(source.path), source })),
    ...[...failed, ...listing.failed].map(({ path, error }) => ({ ...locate(path), error })),
  ]
  const nothing: Failure = { code: 'unreadable-file', message: 'There are no pictures or outline files in it.' }
  for (const path of unused) inputs.push({ ...locate(path), error: nothing })
  return inputs.toSorted((a, b) => a.place - b.place)
}

export async function* loadInGroups(inputs: Input[]): AsyncGenerator<Loaded[]> {
  let group: Loaded[] = []
  let bytes = 0
  for (const input of inputs) {
    const loaded = await load(input)
    group.push(loaded)
    if ('shape' in loaded) bytes += loaded.shape.length
    if (bytes < GROUP_BYTES && group.length < GROUP_FILES) continue
    yield group
    group = []
    bytes = 0
  }
  if (group.length > 0) yield group
}

async function load(input: Input): Promise<Loaded> {
  const { file } = input
  if ('error' in input) return { file, error: input.error }
  try {
    checkBytes(input.source.size)
    return { file, source: input.source, shape: await input.source.bytes() }
  } catch (error) {
    return { file, error: failureOf(error) }
  }
}

/** A bad file never stops the others, but it sets the exit status. */
export function reportFailure({ file, error }: Failed, asJson = false): void {
  process.exitCode = 1
  if (asJson) print(JSON.stringify({ file, error }))
  else note(`${file}: ${error.message}`)
}
