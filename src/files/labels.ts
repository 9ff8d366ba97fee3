// The labels that a shape could have, each from its own source.
import { fieldOf, FILE_FIELD, LABEL_FIELDS, type Specimen } from '../input/text/specimens.ts'
import type { LabelTable } from './label-table.ts'

const DESCRIPTIONS = {
  auto: 'Automatic',
  inside: 'Labels inside the files',
  table: 'Table of labels',
  'top-folder': 'Top folder',
  name: 'Name without its number',
  folder: 'Nearest folder',
  'whole-name': 'Whole name',
}

export type LabelSource = keyof typeof DESCRIPTIONS | `column:${string}`
export type Labels = Partial<Record<LabelSource, string>>

/** `auto` takes the first of the others that gives a label. */
export const LABEL_SOURCES = Object.keys(DESCRIPTIONS) as LabelSource[]

export const describeLabelSource = (source: LabelSource): string =>
  DESCRIPTIONS[source as keyof typeof DESCRIPTIONS] ?? `Column "${source.slice('column:'.length)}"`

/** Folders that divide a data set by use, not by kind. */
const SPLIT =
  /^(train(ing)?|val(id|idation)?|test(ing)?|dev|eval|fold(?=.?\d)|images|imgs?|masks|photos)([-_ ]?(set|data|images|\d+))?$/i
/** What cameras, scanners and programs call any file. */
const ANY_NAME = new RegExp(
  [
    /^(img(_e)?|dsc[nf]?|pxl|dji|gopr|mvimg|cimg|imgp)[-_ ]*\d/,
    /^(image|photo|picture|scan|untitled|screen ?shot|whatsapp image|specimen|sample)([-_. ]*\d|$)/,
    /^(_mg|_dsc|p|sam|frame)[-_]?\d{4}/,
    /^[\da-f-]{16,}$/,
    /^\P{L}*$/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iu',
)
/** What file managers add to a duplicate's name. */
const COPY = /([-_ ]+(\(\d+\)|copy( \d+)?))+$/i

export const withoutExtension = (name: string): string => name.replace(/(.)\.[a-z\d]{2,7}$/i, '$1')
const unzipped = (name: string) => name.replace(/(.)\.zip$/i, '$1')

/** "apple-12" is apple, "-" and "12". */
export function partsOfName(name: string): { stem: string; separator: string; number: string } {
  const plain = name.replace(COPY, '')
  const [, separator = '', number = ''] = /([-_. ]*)\(?(\d+)\)?$/.exec(plain) ?? []
  return { stem: number ? plain.replace(/[-_. ]*(\d+|\(\d+\))$/, '') : plain, separator, number }
}

const stemOf = (name: string) => (ANY_NAME.test(name.replace(COPY, '')) ? undefined : partsOfName(name).stem)

/** A shape's place: the folders and the file below the shared folder, and which specimen it is. */
export interface Place {
  names: string[]
  /** Which of the names is the folder that was given. */
  givenAt?: number
  key?: string
  isUnreadable?: boolean
  specimen?: Omit<Specimen, 'figure'>
}

/** A shape of the library that the files will join. */
export interface Known {
  id: string
  label: string
}

/** `root` leads to the folder that all share. */
export function labelsOf(
  places: readonly Place[],
  root: readonly string[],
  tables: readonly LabelTable[],
  library: readonly Known[] = [],
): Labels[] {
  const chains = chainsOf(places)
  const top = topLevelOf(chains.filter((_, i) => !places[i].isUnreadable))
  const above = root.map(unzipped).at(-1)
  const specimenNames = specimenNamesOf(places)
  const goesByFolder = folderRuleOf(library, above)
  return places.map(({ names, key, specimen }, i) => {
    const fileName = withoutExtension(names.at(-1)!)
    const stem = stemOf(specimenNames[i] ?? fileName)
    const labels: Labels = {
      inside: specimen && fieldOf(specimen, LABEL_FIELDS),
      table: tables.length > 0 ? lookUp(tables, key === undefined ? [...root, ...names] : [key]) : undefined,
      'top-folder': chains[i][top] ?? chains[i].at(-1) ?? (goesByFolder(stem) ? above : undefined),
      folder: chains[i].at(-1) ?? above,
      name: stem,
      'whole-name': specimenNames[i] ?? key ?? fileName,
    }
    for (const [name, value] of specimen?.fields ?? []) labels[`column:${name}`] = value
    return labels
  })
}

/**
 * oak/leaf1.jpg and more/oak1.jpg look alike, but a library tells them apart: a name that is none of its labels gives
 * way to a folder that is one, or to any folder if the library's own files had that name under other labels.
 */
function folderRuleOf(library: readonly Known[], folder = ''): (stem?: string) => boolean {
  const labels = new Set(library.map(({ label }) => label))
  const inFolders = library.filter(({ id, label }) => id.split('/').slice(0, -1).includes(label))
  const stems = new Set(inFolders.map(({ id }) => stemOf(withoutExtension(id.split('/').at(-1)!))))
  return (stem) => stem !== undefined && !labels.has(stem) && (labels.has(folder) || stems.has(stem))
}

/** The folders that may name each shape's kind. Those above the given ones do so only where these are all named alike. */
function chainsOf(places: readonly Place[]): string[][] {
  const whole = withoutSplits(places.map(({ names }) => names.slice(0, -1).map(unzipped)))
  const given = places.flatMap(({ names, givenAt = -1 }) => (givenAt < 0 ? [] : [names.slice(0, givenAt + 1)]))
  const areAlike = new Set(given.map(String)).size > 1 && new Set(given.map((names) => names.at(-1))).size === 1
  return whole.map((chain, i) => {
    const { names, givenAt = -1 } = places[i]
    const from = areAlike ? 0 : chain.lastIndexOf(names[givenAt], givenAt)
    return from > 0 ? chain.slice(from) : chain
  })
}

/** A folder "train" is a split beside "val" or alone, but a kind beside "bus". */
function withoutSplits(chains: string[][]): string[][] {
  const children = new Map<string, Set<string>>()
  const parentOf = (chain: string[], depth: number) => chain.slice(0, depth).join('/')
  for (const chain of chains) {
    chain.forEach((name, depth) => {
      const parent = parentOf(chain, depth)
      children.set(parent, (children.get(parent) ?? new Set<string>()).add(name))
    })
  }
  const divided = new Set<string>()
  for (const [parent, names] of children) {
    if ([...names].filter((name) => SPLIT.test(name)).length >= Math.min(2, names.size)) divided.add(parent)
  }
  return chains.map((chain) =>
    chain.filter((name, depth) => !(SPLIT.test(name) && divided.has(parentOf(chain, depth)))),
  )
}

/** The first level at which the folders differ. One that holds everything tells nothing apart. */
function topLevelOf(chains: string[][]): number {
  let level = 0
  const isShared = (chain: string[]) => chain.length > level + 1 && chain[level] === chains[0][level]
  while (chains.length > 0 && chains.every(isShared)) level++
  return level
}

/** Specimens go by their pictures' names or their keys where all of a file's name kinds, as "oak_1" and "elm_1" do. */
function specimenNamesOf(places: readonly Place[]): (string | undefined)[] {
  const stems = new Map<string[], Set<string | undefined>>()
  const found = places.map(({ names, key, specimen }) => {
    if (key === undefined || !specimen) return undefined
    const picture = fieldOf(specimen, [FILE_FIELD])?.split(/[\\/]/).at(-1)
    const name = picture ? withoutExtension(picture) : key
    stems.set(
      names,
      (stems.get(names) ?? new Set<string | undefined>()).add(/^\p{L}{2}/u.test(name) ? stemOf(name) : undefined),
    )
    return name
  })
  const areTelling = (kinds?: Set<string | undefined>) => kinds && kinds.size > 1 && !kinds.has(undefined)
  return found.map((name, i) => (areTelling(stems.get(places[i].names)) ? name : undefined))
}

/** A table may give any tail of a file's path; the longest counts. */
function lookUp(tables: readonly LabelTable[], names: readonly string[]): string | undefined {
  for (let from = 0; from < names.length; from++) {
    const tail = names.slice(from).join('/')
    for (const table of tables) {
      const label = table.get(tail) ?? table.get(withoutExtension(tail))
      if (label) return label
    }
  }
}
