// How Batch knows a file that it has seen before.
import xxhash from 'xxhash-wasm'
import type { Shape } from '../../../index.ts'
import { squareAround } from '../../util/outline-path.ts'
import { flatsOf, unpack, type Packed } from '../../util/packed.ts'
import { nameOf, type Source } from './source.ts'

let hashing: ReturnType<typeof xxhash> | undefined

/** Of a file's bytes, or of a specimen's outline. */
export async function fingerprintOf(shape: Shape): Promise<string> {
  const hash = (await (hashing ??= xxhash())).create64()
  const parts = shape instanceof Uint8Array ? [shape] : flatsOf(shape as Packed)
  for (const { buffer, byteOffset, byteLength } of parts) hash.update(new Uint8Array(buffer, byteOffset, byteLength))
  return hash.digest().toString(36)
}

/** As a share of an outline's size: how far another release's tracing may move its bounds. */
const TRACING_SLACK = 0.02

/** For a source with no fingerprint: whether a file of its name has an outline of its size, in its place. */
export function lieAlike(a: Packed, b: Packed): boolean {
  const [first, second] = [a, b].map((outline) => squareAround(unpack(outline), 0))
  return (['x', 'y', 'width'] as const).every(
    (side) => Math.abs(first[side] - second[side]) <= TRACING_SLACK * first.width,
  )
}

/** The ways in which a path can be given: whole, from each of its subfolders, and alone. A zip file is a folder. */
function endingsOf(path: string): string[] {
  const names = path.split('/').map((name) => name.replace(/\.zip$/i, ''))
  return names.map((_, i) => names.slice(i).join('/'))
}

/** For a path, the one item that may be that same file brought by another way. */
export function finderOf<T>(items: T[], pathOf: (item: T) => string): (path: string) => T | undefined {
  const byPath = new Map<string, T>()
  const byEnding = new Map<string, T | undefined>()
  for (const item of items) {
    const [whole, ...shorter] = endingsOf(pathOf(item))
    byPath.set(whole, item)
    for (const ending of shorter) byEnding.set(ending, byEnding.has(ending) ? undefined : item)
  }
  return (path) => {
    const endings = endingsOf(path)
    return byPath.get(endings.find((ending) => byPath.has(ending))!) ?? byEnding.get(endings[0])
  }
}

/** The items for which none of these paths stands. */
export function without<T>(items: T[], pathOf: (item: T) => string, paths: string[]): T[] {
  const replaced = new Set(items.length > 0 ? paths.map(finderOf(items, pathOf)) : [])
  return items.filter((item) => !replaced.has(item))
}

/**
 * Finds the source that a file has already, by its content. Copies within one drop each get a row, so they do too when
 * that drop is finished later: `waiting` names its rest. A source with no fingerprint is found by its name alone.
 */
export function recogniser(sources: Source[], waiting: string[]) {
  const byFingerprint = new Map<string | undefined, Source[]>()
  for (const source of sources) {
    if (!byFingerprint.get(source.fingerprint)?.push(source)) byFingerprint.set(source.fingerprint, [source])
  }
  const byName = (some: Source[] = []) => finderOf(some, ({ whole }) => nameOf(whole))
  const [unmarked, waits] = [byName(byFingerprint.get(undefined)), finderOf(waiting, String)]
  return (path: string, fingerprint: string): Source | undefined => {
    const copies = byFingerprint.get(fingerprint)
    return byName(copies)(path) ?? (waits(path) ? undefined : copies?.[0]) ?? unmarked(path)
  }
}
