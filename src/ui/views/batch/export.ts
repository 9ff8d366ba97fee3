import { outlineToCsv, outlineToSvg, resultsToCsv, resultsToJson, type ResultRow } from '../../../files.ts'
import { download } from '../../io/download.ts'
import { unpack } from '../../util/packed.ts'
import type { Batch } from './batch.ts'
import { exported } from './source.ts'

export function exportResults({ table }: Batch, format: 'csv' | 'json'): void {
  const rows: ResultRow[] = [
    ...table.rows.map((row) => ({ ...exported(row), id: table.sources.get(row.key)!.id })),
    ...table.leftovers.failed.map(({ path, error }) => ({ file: path, error })),
  ]
  download(`results.${format}`, { csv: resultsToCsv, json: resultsToJson }[format](rows))
}

/** A zip file with each outline twice: under svg/ as a picture, and under points/ as x, y columns. */
export const exportOutlines = ({ table: { rows }, task }: Batch) =>
  task.run('Exporting', async ({ onProgress, signal }) => {
    const { BlobWriter, TextReader, ZipWriter } = await import('@zip.js/zip.js/lib/zip-core-custom.js')
    const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, signal })
    const taken = new Set<string>()
    for (const { file, specimen, object, shape } of rows) {
      onProgress(taken.size, rows.length)
      const outline = unpack(shape)
      const stem = [file.replace(/\.[^./]*$/, ''), specimen?.replace(/[/\\]/g, '_'), object].filter(Boolean).join('-')
      let name = stem
      for (let n = 2; taken.has(name); n++) name = `${stem} (${n})`
      taken.add(name)
      await zip.add(`svg/${name}.svg`, new TextReader(outlineToSvg(outline)))
      await zip.add(`points/${name}.csv`, new TextReader(outlineToCsv(outline)))
    }
    download('outlines.zip', await zip.close())
  })
