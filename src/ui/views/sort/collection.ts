// Where the shapes to sort come from. Sorting has a matcher of its own, so no library changes under it or by it.
import { createMatcher, type BatchOptions, type Matcher } from '../../../index.ts'
import { readPacked } from '../../../inspect.ts'
import { areLibraries, nameOfDrop, type PickedFile } from '../../io/pick-files.ts'
import { listFiles, readFiles, type Leftovers } from '../../io/read-files.ts'
import { THREADS } from '../../util/device.ts'

export interface Collection {
  name: string
  matcher: Matcher
  leftovers: Leftovers
  /** How many pictures held several objects. */
  crowded: number
  /** Why an outline may not be its object's, by its id. */
  doubts: Map<string, string>
}

export async function fromLibrary(name: string, library: Blob | Uint8Array): Promise<Collection> {
  const matcher = await createMatcher({ library, threads: THREADS })
  return { name, matcher, leftovers: { failed: [], skipped: [] }, crowded: 0, doubts: new Map() }
}

/** With `eachObject`, every object in a picture is a shape. So it is where there is only one file. */
export async function fromFiles(
  picked: PickedFile[],
  eachObject: boolean,
  options: Required<BatchOptions>,
): Promise<Collection> {
  const name = nameOfDrop(picked)
  if (picked.length === 1 && areLibraries(picked)) return fromLibrary(name, picked[0].file)

  const { files, ...leftovers } = await listFiles(picked, options)
  const matcher = await createMatcher({ threads: THREADS })
  const collection: Collection = { name, matcher, leftovers, crowded: 0, doubts: new Map() }
  const read = async ({ id, label, shape }: (typeof files)[number]) => {
    const { shape: main, objects, picture, doubt } = await readPacked(matcher, await shape())
    const isCrowded = !!picture && objects.length > 1
    if (isCrowded && files.length > 1) collection.crowded++
    if (isCrowded && (eachObject || files.length === 1))
      return objects.map((object, i) => ({ id: `${id}#${i + 1}`, label, shape: object }))
    if (doubt) collection.doubts.set(id, doubt)
    return [{ id, label, shape: main }]
  }
  try {
    const entries = []
    for await (const { results, failed } of readFiles(files, read, options)) {
      entries.push(results.flat())
      leftovers.failed.push(...failed)
    }
    const { failed } = await matcher.add(entries.flat(), { ...options, skipBad: true })
    leftovers.failed.push(...failed.map(({ id, error }) => ({ path: id, error })))
    return collection
  } catch (error) {
    await matcher.dispose()
    throw error
  }
}
