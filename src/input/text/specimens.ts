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
export const LABEL_FIELDS = ['label', 'class', 'species', 'taxon', 'word', 'category', 'group'].map(headingOf)

/** The names among these that fit the patterns, in the patterns' order. */
export const fitting = (names: Iterable<string>, patterns: readonly RegExp[]): string[] => {
  const listed = [...names]
  return patterns.flatMap((pattern) => listed.filter((name) => pattern.test(name)))
}

export const fieldOf = ({ fields }: Pick<Specimen, 'fields'>, patterns: readonly RegExp[]): string | undefined =>
  fields.get(fitting(fields.keys(), patterns)[0])

/** What tells the specimens apart: one field, or else the first few together, or else their places, from 1. */
export function keysOf(specimens: readonly Pick<Specimen, 'fields'>[]): string[] {
  const names = [...specimens[0].fields.keys()]
  const named = fitting(names, KEY_FIELDS)
  const choices = [
    ...named.map((name) => [name]),
    [...fitting(names, LABEL_FIELDS).slice(0, 1), ...named.slice(0, 1)],
    names.slice(0, 1),
    names.slice(0, 2),
  ]
  for (const choice of choices) {
    const keys = specimens.map(({ fields }) => choice.map((name) => fields.get(name)).join('-'))
    if (keys.every(Boolean) && new Set(keys).size === keys.length) return keys
  }
  return specimens.map((_, i) => String(i + 1))
}
