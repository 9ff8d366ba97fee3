import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'

/** One of the shapes in a text file. */
export interface Specimen {
  /** Its columns or properties, other than coordinates. */
  fields: Map<string, string>
  /** The unit of its coordinates, where the file gives a scale. */
  unit?: string
  /** A fault in one specimen is kept here, so that it costs the others nothing. */
  figure: Figure | ShapevoteError
}

export function orFault(read: () => Figure): Specimen['figure'] {
  try {
    return read()
  } catch (error) {
    if (error instanceof ShapevoteError) return error
    throw error
  }
}

/** A heading that is one of these words, alone or as in "specimen_id" and "Stroke no.". */
export const headingOf = (words: string): RegExp =>
  new RegExp(`^(${words})[-_. ]*(id|no\\.?|nr\\.?|number|index|name|#)?$`, 'i')

export const FILE_FIELD = headingOf('file|image|img|picture|photo')
/** In order of trust. */
export const KEY_FIELDS = [headingOf('specimen|individual|ind|shape|object'), /^(key_?)?id$/i, FILE_FIELD, /^name$/i]
/** "class_name" comes before "class_id". */
export const LABEL_FIELDS = ['label', 'class', 'species', 'taxon', 'word', 'category', 'group'].flatMap((word) => [
  new RegExp(`^${word}[-_. ]*(name)?$`, 'i'),
  headingOf(word),
])

/** Whether these head a table that a matcher wrote, whose x and y are places, and whose labels are only answers. */
export const headsResults = (names: string[]): boolean =>
  names[0] === 'file' && (names.includes('score') || names.includes('error'))

/** The names among these that fit the patterns, in the patterns' order. */
export const fitting = (names: Iterable<string>, patterns: readonly RegExp[]): string[] => {
  const listed = [...names]
  return patterns.flatMap((pattern) => listed.filter((name) => pattern.test(name)))
}

export const fieldOf = ({ fields }: Pick<Specimen, 'fields'>, patterns: readonly RegExp[]): string | undefined =>
  fields.get(fitting(fields.keys(), patterns)[0])

/** What tells the specimens apart: one field, or that with the label, or else their places, from 1. */
export function keysOf(specimens: readonly Pick<Specimen, 'fields'>[]): string[] {
  const names = [...(specimens.find(({ fields }) => fields.size > 0)?.fields.keys() ?? [])]
  const named = fitting(names, KEY_FIELDS)
  const [label] = fitting(names, LABEL_FIELDS)
  // Numbers may start again for each label. A table's first columns are usually ids, whatever they are called.
  const others = named.length > 0 ? [label, named[0]] : names.filter((name) => name !== label)
  for (const choice of [...named.map((name) => [name]), named.length > 0 ? others : others.slice(0, 1)]) {
    const values = specimens.map(({ fields }) => choice.map((name) => fields.get(name)))
    const keys = values.map((each) => each.join('-'))
    const given = keys.filter((_, i) => values[i].every(Boolean))
    // A damaged specimen has no fields, and must not cost the others their keys.
    const wanted = specimens.filter(({ fields }) => fields.size > 0).length
    if (choice.length > 0 && new Set(given).size === wanted)
      return keys.map((key, i) => (values[i][0] ? key : String(i + 1)))
  }
  return specimens.map((_, i) => String(i + 1))
}
