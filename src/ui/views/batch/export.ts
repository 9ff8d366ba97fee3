import { outlineToCsv, outlineToSvg, resultsToCsv, resultsToJson, type ResultRow } from '../../../files.ts'
import { download } from '../../io/download.ts'
import { unpack } from '../../util/packed.ts'
import type { Batch } from './batch.ts'
import { exported } from './source.ts'

const rounded = (measures: object) =>
  Object.fromEntries(
    Object.entries(measures).map(([name, value]) => [name, typeof value === 'number' ? +value.toPrecision(7) : value]),
  )

/** Measuring takes far longer than the rest, so it is only for those who have shown an interest. */
export const exportResults = ({ table, task, sources, isMeasuring }: Batch, format: 'csv' | 'json') =>
  task.run('Exporting', async (options) => {
    const measuring = isMeasuring || sources.some(({ perMm }) => perMm) ? await import('./measures.ts') : undefined
    const rows: ResultRow[] = table.rows.map((row) => ({
      ...exported(row),
      id: table.sources.get(row.key)!.id,
      outlineDoubt: row.doubt,
    }))
    const failed = table.leftovers.failed.map(({ path, error }) => ({ file: path, error }))
    const measured = (await measuring?.measureAll(table, options)) ?? []
    measured.forEach((measures, i) => (rows[i].measures = rounded(measures)))
    download(`results.${format}`, { csv: resultsToCsv, json: resultsToJson }[format]([...rows, ...failed]))
  })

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
