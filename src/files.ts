// From folders and zip files to labelled shapes, and from results to files. Nothing here needs Node or a document.
export { outlineToCsv, outlineToSvg } from './files/export-outline.ts'
export {
  type Cell,
  csvOf,
  recordsToCsv,
  type ResultRow,
  resultsToCsv,
  resultsToJson,
  type Status,
  statusOf,
} from './files/export-results.ts'
export { countLabels, withLabels } from './files/choose-labels.ts'
export { describeLabelSource, type LabelSource } from './files/labels.ts'
export { listShapeFiles } from './files/list.ts'
export type { Listing, ListOptions, ShapeFile } from './files/listing.ts'
export type { Folder, NamedFile } from './files/named-file.ts'
export { checkBytes, MAX_ARCHIVE_BYTES } from './limits.ts'
