import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import type { Outline } from '../../src/types.ts'

/** The folder of data sets that a benchmark takes as its first argument. */
export function dataFolder() {
  const folder = process.argv[2]
  if (!folder) throw new Error('Give the folder that holds the data sets; docs/benchmarks.md lists them.')
  return folder
}

/** The pictures below a folder in natural order, each labelled by its subfolder, or else by its name less the number. */
export function pictures(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((id) => /\.(gif|png|jpg|tif)$/.test(id))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((id) => ({
      id,
      label: dirname(id) === '.' ? basename(id).replace(/-?\d+\.\w+$/, '') : dirname(id),
      shape: readFileSync(join(folder, id)),
    }))
}

/** The same as `{ rings }` at full resolution, as traced. */
export async function outlines(folder: string) {
  const traced = []
  for (const entry of pictures(folder))
    traced.push({ ...entry, shape: toOutline((await readShape(entry.shape)).figure) })
  return traced
}

/** The drawings in a file of one JSON object a line. */
export function drawings(file: string) {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line, i) => {
      const { label, writer, strokes } = JSON.parse(line)
      return { id: `${label}-${i}`, label, writer, shape: { strokes } }
    })
}

/** The longest ring of an entry from `outlines`, for peers that take one contour. */
export const mainRing = ({ shape }: { shape: Outline }) =>
  ('rings' in shape ? shape.rings : shape.strokes).reduce((a, b) => (b.length > a.length ? b : a))
