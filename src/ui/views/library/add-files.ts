import type { BatchOptions } from '../../../index.ts'
import type { Example } from '../../state/libraries/database.ts'
import { edit } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { ask } from '../../widgets/dialog.ts'
import { count, whole } from '../../util/format.ts'
import type { Task } from '../../state/task.ts'
import { notices } from '../../state/notices.ts'
import { pack } from '../../util/packed.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { readFiles, type Leftovers } from '../../io/read-files.ts'

/** A score from which two outlines are the same but for rounding. */
const SAME_SHAPE = 0.995

/** Leaves out what an earlier drop of the same files put there. Another shape under a known name is kept. */
async function onlyNew({ matcher, contents }: Library, examples: Example[], options: BatchOptions): Promise<Example[]> {
  const known = examples.filter(({ id }) => contents.labels.has(id))
  if (known.length === 0) return examples
  const results = await matcher.matchMany(
    known.map(({ shape }) => shape),
    { ...options, rerank: false },
  )
  const isThere = ({ id }: Example, i: number) =>
    results[i].matches.some((match) => match.id === id && match.score >= SAME_SHAPE)
  const there = new Set(known.filter(isThere))
  return examples.filter((example) => !there.has(example))
}

/** Reads every file first and then stores them in one change, so an import that is cut short leaves no trace. */
export async function addFiles(picked: PickedFile[], job: Task, leftovers: Leftovers): Promise<void> {
  let library = await shelf.ready()
  // Someone's own examples would be lost among those of a library that came with the page.
  const value =
    picked[0].path.includes('/') || picked.length === 1
      ? picked[0].path.split('/')[0].replace(/\.\w+$/, '')
      : 'My shapes'
  const name =
    library.info.url && (await ask({ title: 'New library from these files', field: 'Name', value, action: 'Create' }))
  if (name === null) return

  await job.run('Adding files', async (options) => {
    const found: Example[] = []
    let crowded = 0
    for await (const files of readFiles(library.matcher, picked, leftovers, options)) {
      crowded += files.filter(({ reading }) => reading.objects.length > 1).length
      found.push(
        ...files.map(({ id, fallbackLabel, reading }) => ({
          id,
          label: reading.label ?? fallbackLabel,
          shape: pack(reading.shape, !!reading.picture),
        })),
      )
    }
    if (found.length === 0) throw new Error('None of these files holds a shape, so nothing was added.')
    if (name) library = await shelf.create(name).then(() => shelf.ready())
    const add = await onlyNew(library, found, options)
    // From here the time is the engine's, which cannot be stopped half way.
    options.signal.throwIfAborted()
    options.onProgress(0, 0)
    const old = add.length < found.length ? ` ${whole(found.length - add.length)} already in the library.` : ''
    const crowds = crowded > 0 ? ` ${count(crowded, 'picture')} held several objects; each gave just one shape.` : ''
    const labels = new Set(add.map(({ label }) => label))
    if (add.length === 0) notices.show({ text: `Nothing new to add:${old}` })
    else
      await edit(
        library,
        { add },
        `Added ${count(add.length, 'shape')} with ${count(labels.size, 'label')}.${old}${crowds}`,
      )
  })
}
