import type { BatchOptions } from '../../../index.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { pack } from '../../util/packed.ts'
import { workspace } from '../../state/workspace.ts'
import { rowsOf, type Source } from './source.ts'

/** Changes whenever the same shape might get another answer. */
export const conditions = (): string => JSON.stringify([shelf.chosenId, shelf.current?.revision, workspace.options])

export async function filledLibrary(): Promise<Library> {
  const library = await shelf.ready()
  if (library.size > 0) return library
  throw new Error(`“${library.info.name}” is empty. Add labelled examples under Library, or choose another library.`)
}

/** Gives their rows fresh answers, after splitting or joining them if asked. If it is cancelled, nothing changes. */
export async function classify(sources: Source[], options: BatchOptions = {}, isSplit?: boolean): Promise<Source[]> {
  const { matcher, info } = await filledLibrary()
  const change = { libraryName: info.name, conditions: conditions(), ...(isSplit !== undefined && { isSplit }) }
  const rows = sources.flatMap((source) => rowsOf({ ...source, ...change }))
  const results = await matcher.matchMany(
    rows.map(({ shape }) => shape),
    { ...workspace.options, ...options, distinct: true },
  )
  const best = await matcher.get([...new Set(results.flatMap(({ matches }) => matches[0]?.id ?? []))])
  const outlines = new Map(best.map(({ id, shape }) => [id, pack(shape, false)]))
  results.forEach((result, i) => Object.assign(rows[i], { result, nearest: outlines.get(result.matches[0]?.id) }))
  return sources.map((source) => Object.assign(source, change))
}
