import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { listShapeFiles, type LabelSource, type Listing, type ListOptions, type ShapeFile } from '../files.ts'
import { ShapevoteError, type Failure, type Shape } from '../index.ts'
import { usageError, type Flags } from './arguments.ts'
import { entryAt, failureOf } from './disk.ts'
import { resolveInputs } from './paths.ts'
import { counted, note, progress } from './terminal.ts'

/** `file` is the path as the user would write it, and `id` the shape's in its listing. */
export interface Named {
  file: string
  id?: string
}
export type Failed = Named & { error: Failure }
/** A file, or one specimen of a file. */
export type Input = Failed | (Named & { id: string; source: ShapeFile })
export type Ready = Named & { id: string; source: ShapeFile; shape: Shape }
export type Loaded = Failed | Ready

/** Files are loaded in groups: large enough to keep every thread busy, small enough to keep memory flat. */
const GROUP_BYTES = 128 * 2 ** 20
const GROUP_FILES = 4096

/** How a table or a message names a row: its file, with the key of a specimen and the number of an object. */
export function nameOf({ file, id = '', object }: Named & { object?: number }): string {
  const name = `${file.split(/[\\/]/).at(-1)!.normalize()}#`
  const key = id.includes(name) ? id.slice(id.indexOf(name) + name.length - 1) : ''
  return `${file}${key}${object ? ` #${object}` : ''}`
}

/** Every shape under the paths, and all that could not be opened, in the order given. */
export const listInputs = async (paths: string[], flags: Flags): Promise<Input[]> => (await list(paths, flags)).inputs

/** The same, with the listing that they come from. */
export async function list(
  paths: string[],
  flags: Flags,
  library?: ListOptions['library'],
): Promise<{ inputs: Input[]; listing: Listing }> {
  if (paths.length === 0) throw usageError('Give at least one INPUT: a file or a folder.')
  const { absolutes, placesOf, asWritten } = resolveInputs(paths)
  const failed: Listing['failed'] = []
  const onError = (path: string, error: unknown) => void failed.push({ path, error: failureOf(error) })
  const entries = absolutes.flatMap((path) => entryAt(path, onError) ?? [])
  const listing = await listShapeFiles(entries, {
    labels: flags.labels as LabelSource,
    library,
    onProgress: progress('Listing'),
  })
  noteSkipped(listing, asWritten, flags.output)
  listing.notices.forEach(note)

  const found = [...(await withoutOutput(listing.files, flags.output)), ...failed, ...listing.failed]
  const tables = listing.labelSources.includes('table') ? absolutes.filter((path) => listing.reasons.has(path)) : []
  const used = new Set([...found.map(({ path }) => path), ...tables].flatMap(placesOf))
  const nothing: Failure = { code: 'unreadable-file', message: 'There are no pictures or outline files in it.' }
  const empty = absolutes.filter((_, place) => !used.has(place)).map((path) => ({ path, error: nothing }))

  const lost = [...failed, ...listing.failed, ...empty].find(({ path }) => absolutes.includes(path))
  if (lost && flags.output && existsSync(flags.output)) {
    const message = `${asWritten(lost.path)}: ${lost.error.message} ${flags.output} is left as it was.`
    throw new ShapevoteError(lost.error.code, message)
  }
  const inputs = [...found, ...empty]
    .map((each) => ({ each, place: placesOf(each.path)[0] }))
    .sort((a, b) => a.place - b.place)
    .map(({ each }): Input => {
      const file = asWritten(each.path)
      return 'error' in each ? { file, error: each.error } : { file, id: each.id, source: each }
    })
  return { inputs, listing }
}

/** Earlier results that lie among the inputs are no input, and an input is never written over. */
async function withoutOutput(files: ShapeFile[], output?: string): Promise<ShapeFile[]> {
  if (!output || !existsSync(output)) return files
  const [target] = resolveInputs([output]).absolutes
  const isShape = await files
    .find(({ path }) => path === target)
    ?.shape()
    .then(Boolean, () => false)
  if (isShape) throw usageError(`${output} is one of the inputs. Choose another name for the output.`)
  return files.filter(({ path }) => path !== target)
}

function noteSkipped({ skipped, reasons }: Listing, asWritten: (path: string) => string, output?: string): void {
  for (const [path, reason] of reasons) {
    if (!output || resolve(path) !== resolve(output)) note(`Skipped ${asWritten(path)}: ${reason}`)
  }
  const others = skipped.length - reasons.size
  if (others > 0) note(`Skipped ${counted(others, 'file')}: system files and notes.`)
}

export async function* loadInGroups(inputs: Input[]): AsyncGenerator<Loaded[]> {
  let group: Loaded[] = []
  let bytes = 0
  for (const input of inputs) {
    const loaded = await load(input)
    group.push(loaded)
    if ('shape' in loaded) bytes += loaded.source.size
    if (bytes < GROUP_BYTES && group.length < GROUP_FILES) continue
    yield group
    group = []
    bytes = 0
  }
  if (group.length > 0) yield group
}

async function load(input: Input): Promise<Loaded> {
  if ('error' in input) return input
  try {
    return { ...input, shape: await input.source.shape() }
  } catch (error) {
    return failedInput(input, error)
  }
}

/** A wrong option is no fault of one file, so it ends the run. */
export function failedInput({ file, id }: Named, thrown: unknown): Failed {
  const error = failureOf(thrown)
  if (error.code === 'invalid-option') throw thrown
  return { file, id, error }
}

/** The rows that `work` makes of each input in turn, or the input's failure. `tick` redraws the progress. */
export async function* eachInput<Row>(
  inputs: Input[],
  doing: string,
  work: (input: Ready, tick: () => void) => Promise<Row[]>,
): AsyncGenerator<Row | Failed> {
  const show = progress(doing)
  for (const [done, input] of inputs.entries()) {
    const tick = () => show(done, inputs.length)
    tick()
    const loaded = await load(input)
    yield* 'error' in loaded ? [loaded] : await work(loaded, tick).catch((error) => [failedInput(input, error)])
  }
}
