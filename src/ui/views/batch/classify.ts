import { withOutlineDoubt } from '../../../evaluate.ts'
import type { BatchOptions } from '../../../index.ts'
import { getPacked } from '../../../inspect.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { workspace } from '../../state/workspace.ts'
import { rowsOf, type Row, type Source } from './source.ts'

/** Changes whenever the same shape might get another answer. */
export const conditionsOf = ({ info, revision }: Library): string =>
  JSON.stringify([info.id, revision, workspace.options])

export async function filledLibrary(): Promise<Library> {
  const library = await shelf.ready()
  if (library.size > 0) return library
  throw new Error(`“${library.info.name}” is empty. Add labelled examples under Library, or choose another library.`)
}

/** For each source, a function that puts fresh answers into any copy of it, and changes nothing else. */
export async function classify(library: Library, sources: Source[], options: BatchOptions) {
  const { matcher, info, contents } = library
  const stamp = { libraryName: info.name, conditions: conditionsOf(library) }
  const shown = sources.map(rowsOf)
  const results = await matcher.matchMany(
    shown.flat().map(({ shape }) => shape),
    { ...workspace.options, ...options, distinct: true },
  )
  const ids = [...new Set(results.map(({ matches }) => matches[0]?.id))].filter((id) => contents.labels.has(id))
  const outlines = new Map((await getPacked(matcher, ids)).map((outline, i) => [ids[i], outline]))
  let next = 0
  return shown.map((rows) => {
    const answers = new Map(rows.map(({ object }) => [object, results[next++]]))
    const answered = (row: Row): Row => {
      const result = answers.get(row.object)
      return result
        ? { ...row, result: withOutlineDoubt(result, row.doubt), nearest: outlines.get(result.matches[0]?.id) }
        : row
    }
    return (source: Source): Source => ({
      ...source,
      ...stamp,
      whole: answered(source.whole),
      objects: source.objects.map(answered),
    })
  })
}
