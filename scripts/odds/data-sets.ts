// The labelled sets of docs/benchmarks.md, as the figures that a library would store.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { unzipSync } from 'fflate'
import { recordOf } from '../../src/engine/operations/reading.ts'
import type { Point, Shape } from '../../src/types.ts'
import { drawings, pictures } from '../../test/bench/data.ts'

/** Tracing the pictures takes a minute, so it is done once. Delete this folder when tracing has changed. */
const CACHE = '.cache/data-sets'

interface Source {
  id: string
  label: string
  writer?: number
  shape: Shape
}

export type Specimen = Omit<Source, 'shape'> & { record: Uint8Array }

/** A table of `id,label,x,y`. */
function outlines(file: string): Source[] {
  const found = new Map<string, { id: string; label: string; shape: { points: Point[] } }>()
  for (const line of readFileSync(file, 'utf8').trim().split('\n').slice(1)) {
    const [id, label, x, y] = line.split(',')
    if (!found.has(id)) found.set(id, { id, label, shape: { points: [] } })
    found.get(id)!.shape.points.push([Number(x), Number(y)])
  }
  return [...found.values()]
}

/** Each label is `RUN/CLASS`, with its training picture first. */
function oneShotRuns(file: string): Source[] {
  const files = unzipSync(readFileSync(file))
  return Object.keys(files)
    .filter((name) => name.endsWith('class_labels.txt'))
    .flatMap((name) => new TextDecoder().decode(files[name]).trim().split('\n'))
    .flatMap((line) => {
      const [test, label] = line.trim().split(' ')
      return [label, test].map((id) => ({ id, label, shape: files[id] }))
    })
}

const SOURCES = {
  mpeg7: ['mpeg7', pictures],
  kimia99: ['kimia99', pictures],
  leaves: ['leaves', pictures],
  leafScans: ['leaf-scans', pictures],
  hands: ['hands', pictures],
  otoliths: ['specimens/otoliths', pictures],
  bottles: ['specimens/bottles.csv', outlines],
  hearts: ['specimens/hearts.csv', outlines],
  molars: ['specimens/molars.csv', outlines],
  trilobites: ['specimens/trilobites.csv', outlines],
  oneShot: ['omniglot/one-shot-runs.zip', oneShotRuns],
  letters: ['omniglot/letters.ndjson', drawings],
  dollar1: ['strokes/dollar1.ndjson', drawings],
  mmg: ['strokes/mmg.ndjson', drawings],
  quickdraw: ['strokes/quickdraw.ndjson', drawings],
  doodles: ['strokes/doodles.ndjson', drawings],
} satisfies Record<string, [string, (path: string) => Source[]]>

export type SetName = keyof typeof SOURCES

/** A set as it lies in its files. */
export function sourcesOf(folder: string, name: SetName): Source[] {
  const [path, read] = SOURCES[name]
  return read(join(folder, path))
}

export async function specimensOf(sources: Source[]): Promise<Specimen[]> {
  const specimens: Specimen[] = []
  for (const { shape, ...entry } of sources) {
    await recordOf(shape).then(
      ({ record }) => specimens.push({ ...entry, record }),
      ({ message }) => console.warn(`Left out ${entry.id}: ${message}`),
    )
  }
  return specimens
}

export async function dataSet(folder: string, name: SetName): Promise<Specimen[]> {
  const cached = join(CACHE, name)
  if (existsSync(cached)) return deserialize(readFileSync(cached))
  const specimens = await specimensOf(sourcesOf(folder, name))
  mkdirSync(CACHE, { recursive: true })
  writeFileSync(cached, serialize(specimens))
  return specimens
}
