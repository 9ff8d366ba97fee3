import { ShapevoteError } from '../errors.ts'
import { describeLabelSource, LABEL_SOURCES, partsOfName, type LabelSource } from './labels.ts'
import type { Listing, ShapeFile } from './listing.ts'
import { compareNaturally } from './named-file.ts'

/** Names in a warning; enough to recognise the case. */
const MOST_NAMED = 4
/** Numbers count examples if they fill this share of their range. Sizes and part numbers are sparser. */
const COUNTER_FILL = 0.7

/** The same listing with labels from another source. A shape for which that source has none keeps the automatic one. */
export function withLabels(listing: Listing, source: LabelSource): Listing {
  if (!LABEL_SOURCES.includes(source) && !listing.labelSources.includes(source)) {
    const known = [...new Set([...LABEL_SOURCES, ...listing.labelSources])].join(', ')
    throw new ShapevoteError('invalid-option', `labels is "${source}"; expected one of ${known}.`)
  }
  const order = [source, ...LABEL_SOURCES]
  const files = listing.files.map((file) => {
    const labelSource = order.find((each) => file.labels[each])!
    // Labels that look alike must be one label.
    const label = file.labels[labelSource]!.normalize().replaceAll('\u00a0', ' ')
    return { ...file, label, fallbackLabel: label, labelSource }
  })
  const shapes = files.filter(({ isUnreadable }) => !isUnreadable)
  const warnings = [lacking, mergedNames, mergedFolders, uniform, misspelt, garbled].flatMap((check) =>
    check(shapes, source),
  )
  return { ...listing, files, warnings: [...listing.notices, ...warnings] }
}

/** Each label with the number of its shapes, in natural order. */
export function countLabels(items: readonly { label: string }[]): [label: string, count: number][] {
  const counts = new Map<string, number>()
  for (const { label } of items) counts.set(label, (counts.get(label) ?? 0) + 1)
  return [...counts].sort(([a], [b]) => compareNaturally(a, b))
}

const some = (names: string[], separator = ', ') =>
  names.slice(0, MOST_NAMED).join(separator) + (names.length > MOST_NAMED ? `${separator}…` : '')

/** The different values that the shapes of each label have under another source. */
function valuesByLabel(files: ShapeFile[], used: LabelSource, other: LabelSource): [string, string[]][] {
  const values = new Map<string, Set<string>>()
  for (const { label, labelSource, labels } of files) {
    if (labelSource === used) values.set(label, (values.get(label) ?? new Set<string>()).add(labels[other]!))
  }
  return [...values].map(([label, each]) => [label, [...each]])
}

function lacking(files: ShapeFile[], source: LabelSource): string[] {
  const has = (each: LabelSource) => files.some(({ labels }) => labels[each])
  const wanted = source !== 'auto' ? source : has('table') ? 'table' : 'inside'
  // Whole files may well be labelled in different ways, but the specimens of one file are not.
  const labelled = new Set(files.filter(({ labels }) => labels.inside).map(({ path }) => path))
  const others = files.filter(
    ({ path, labels }) => !labels[wanted] && (wanted !== 'inside' || source === wanted || labelled.has(path)),
  )
  if (others.length === 0) return []
  const examples = some(others.slice(0, MOST_NAMED + 1).map(({ id, label }) => `${id} is "${label}"`))
  return [
    `${others.length} of ${files.length} shapes have no label under "${describeLabelSource(wanted)}", so ${examples}.`,
  ]
}

function mergedNames(files: ShapeFile[]): string[] {
  const merged = valuesByLabel(files, 'name', 'whole-name').filter(([label, names]) => {
    const numbered = names.map(partsOfName).filter(({ stem, number }) => number && stem === label)
    const numbers = [...new Set(numbered.map(({ number }) => Number(number)))].sort((a, b) => a - b)
    if (numbers.length === 0 || numbered.some(({ number }) => number.startsWith('0'))) return false
    const isDense = numbers.length >= COUNTER_FILL * (numbers.at(-1)! - numbers[0] + 1)
    return !isDense || (numbers[0] > 1 && numbered.every(({ separator }) => !separator))
  })
  const cases = merged.map(([label, names]) => `"${label}" for ${some(names.sort(compareNaturally))}`)
  return cases.length > 0 ? [`Numbers that may tell kinds apart were left out of labels: ${some(cases, '; ')}.`] : []
}

function mergedFolders(files: ShapeFile[]): string[] {
  const merged = valuesByLabel(files, 'top-folder', 'folder').filter(([, folders]) => folders.length > 1)
  const cases = merged.map(([label, folders]) => `"${label}" for ${some(folders)}`)
  return cases.length > 0 ? [`Folders that may hold different kinds share a label: ${some(cases, '; ')}.`] : []
}

function uniform(files: ShapeFile[]): string[] {
  const isUniform = files.length > 1 && files.every(({ label }) => label === files[0].label)
  if (!isUniform) return []
  const [{ key, label, labelSource, labels }] = files
  const hasFolder = !key && labelSource === 'name' && labels.folder && labels.folder !== label
  const other = hasFolder ? `, from their names. By their folder they would be "${labels.folder}"` : ''
  return [`All ${files.length} shapes have the same label, "${label}"${other}.`]
}

function misspelt(files: ShapeFile[]): string[] {
  const spellings = new Map<string, string[]>()
  for (const label of new Set(files.map((file) => file.label))) {
    const plain = label.toLowerCase().replace(/[-_ ]+/g, ' ')
    // The letters A and a are two shapes.
    if (plain.length > 1) spellings.set(plain, [...(spellings.get(plain) ?? []), `"${label}"`])
  }
  const cases = [...spellings.values()].filter((each) => each.length > 1).map((each) => each.join(' and '))
  return cases.length > 0 ? [`Labels that differ only in spelling count as different kinds: ${some(cases, '; ')}.`] : []
}

function garbled(files: ShapeFile[]): string[] {
  const file = files.find(({ label }) => label.includes('\ufffd'))
  return file ? [`The label "${file.label}" of ${file.id} has lost letters. Save the file that holds it as UTF-8.`] : []
}
