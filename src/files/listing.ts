import type { Failure } from '../errors.ts'
import type { BatchOptions, Shape } from '../types.ts'
import type { Known, Labels, LabelSource } from './labels.ts'
import type { NamedFile } from './named-file.ts'

/** One shape: a file, or one specimen of a file. A specimen's `bytes` are its outline as JSON. */
export interface ShapeFile extends NamedFile {
  /** Its path below the folder that all inputs share, and `#KEY` for a specimen. */
  id: string
  /** Which specimen it is, in a file of several. */
  key?: string
  label: string
  /** Where `label` came from. */
  labelSource: LabelSource
  /** What each source would make its label. */
  labels: Labels
  /** `label`, under the name that leaves a label inside `bytes` in force when given to `add`. */
  fallbackLabel: string
  /** The unit of its coordinates, where the file has a scale of its own. That scale is already applied. */
  unit?: string
  /** Whether listing it already showed that `shape` will reject. Its label then counts for nothing. */
  isUnreadable?: boolean
  /** What to give to a matcher. Rejects if the file or the specimen is at fault. */
  shape(): Promise<Shape>
}

export interface Listing {
  files: ShapeFile[]
  /** The paths of what was found in folders and is no shape. Of the files given by name, only a table of labels. */
  skipped: string[]
  /** Why, for each of those that is more than a system file or a note. */
  reasons: Map<string, string>
  /** Those of the skipped that list files with their labels. */
  labelTables: string[]
  /** Zip files that could not be opened. */
  failed: { path: string; error: Failure }[]
  /** Sentences on labels that may be wrong. */
  warnings: string[]
  /** Those of the warnings that hold whatever the labels' source. */
  notices: string[]
  /** The sources that these files offer, `auto` first. */
  labelSources: LabelSource[]
}

export interface ListOptions extends BatchOptions {
  /** Default `auto`. */
  labels?: LabelSource
  /** The `list()` of the library that the shapes will join, which shows whether a lone folder names their kind. */
  library?: readonly Known[]
}
