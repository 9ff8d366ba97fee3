import { outlineToCsv, outlineToSvg, resultsToCsv, resultsToJson, type ResultRow } from '../../files.ts'
import { download } from '../shared/download.ts'
import { unpack } from '../shared/packed.ts'
import type { Batch } from './batch.ts'
import { exported } from './source.ts'

export function exportResults(batch: Batch, format: 'csv' | 'json'): void {
  const rows: ResultRow[] = [
    ...batch.rows.map(exported),
    ...batch.leftovers.failed.map(({ path, error }) => ({ file: path, error })),
  ]
  download(`results.${format}`, { csv: resultsToCsv, json: resultsToJson }[format](rows))
}

/** A zip file with each outline twice: under svg/ as a picture, and under points/ as x, y columns. */
export async function exportOutlines({ rows }: Batch): Promise<void> {
  const { strToU8, zipSync } = await import('fflate')
  const files: Record<string, Uint8Array> = {}
  for (const { file, object, shape } of rows) {
    const outline = unpack(shape)
    const stem = file.replace(/\.[^./]*$/, '') + (object ? `-${object}` : '')
    let name = stem
    for (let n = 2; `svg/${name}.svg` in files; n++) name = `${stem} (${n})`
    files[`svg/${name}.svg`] = strToU8(outlineToSvg(outline))
    files[`points/${name}.csv`] = strToU8(outlineToCsv(outline))
  }
  download('outlines.zip', zipSync(files))
}
