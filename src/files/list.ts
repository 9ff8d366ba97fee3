import { ShapevoteError } from '../errors.ts'
import { keysOf } from '../input/text/specimens.ts'
import { withLabels } from './choose-labels.ts'
import { LABEL_SOURCES, labelsOf, type LabelSource, type Place } from './labels.ts'
import type { Listing, ListOptions, ShapeFile } from './listing.ts'
import { segmentsOf, sharedSegments, type Folder, type NamedFile } from './named-file.ts'
import { fileReader, specimenReader, type Reader } from './readers.ts'
import { search, type Found } from './search.ts'

/** The shapes in files, folders and zip files, in the order given, each folder's in natural order. */
export async function listShapeFiles(
  inputs: readonly (NamedFile | Folder)[],
  options: ListOptions = {},
): Promise<Listing> {
  checkInputs(inputs)
  const { found, root, tables, ...leftovers } = await search(inputs, options)
  const places = found.flatMap((each) => placesOf(each, root))
  const labels = labelsOf(
    places,
    root.map((name) => name.normalize()),
    tables,
    options.library,
  )
  const nextCopy = new Map<string, number>()
  const files = places.map(({ path, names, key, specimen, isUnreadable, reader }, i): ShapeFile => {
    const wanted = names.join('/') + (key === undefined ? '' : `#${key}`)
    let [id, copy] = [wanted, nextCopy.get(wanted) ?? 2]
    while (nextCopy.has(id)) id = `${wanted} (${copy++})`
    nextCopy.set(id, 2).set(wanted, copy)
    const unlabelled = { label: '', fallbackLabel: '', labelSource: 'auto' } as const
    return { path, id, key, unit: specimen?.unit, isUnreadable, labels: labels[i], ...unlabelled, ...reader }
  })
  const offered = new Set<LabelSource>(['auto'])
  for (const each of labels)
    for (const source in each) if (each[source as LabelSource]) offered.add(source as LabelSource)
  const labelSources = [...new Set([...LABEL_SOURCES.filter((source) => offered.has(source)), ...offered])]
  return withLabels({ ...leftovers, files, labelSources, warnings: [] }, options.labels ?? 'auto')
}

function checkInputs(inputs: unknown): void {
  const isFile = (each?: NamedFile) => typeof each?.path === 'string' && typeof each.bytes === 'function'
  const isFolder = (each?: Folder) =>
    typeof each?.path === 'string' && Array.isArray(each.files) && each.files.every(isFile)
  if (Array.isArray(inputs) && inputs.every((each) => isFile(each) || isFolder(each))) return
  const expected = 'a list of files, each { path, size, bytes() }, and folders, each { path, files }'
  throw new ShapevoteError('invalid-option', `listShapeFiles takes ${expected}. It opens no path itself.`)
}

function placesOf({ file, contents, given }: Found, root: string[]): (Place & { path: string; reader: Reader })[] {
  const { path } = file
  // macOS stores "é" as two characters, which would make it another label than the one typed.
  const names = segmentsOf(path.normalize()).slice(sharedSegments([root, segmentsOf(path)]).length)
  if (names.length === 0) names.push('unnamed')
  const givenAt = given && given.length - 1 - root.length
  const specimens = contents.specimens ?? []
  if (specimens.length <= 1) {
    return [
      {
        path,
        names,
        givenAt,
        isUnreadable: Boolean(contents.error),
        specimen: specimens[0],
        reader: fileReader(file, contents, specimens[0]?.figure),
      },
    ]
  }
  const keys = keysOf(specimens)
  return specimens.map((specimen, i) => ({
    path,
    names,
    givenAt,
    key: keys[i],
    specimen,
    reader: specimenReader(specimen.figure!),
  }))
}
