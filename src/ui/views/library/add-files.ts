import type { BatchOptions } from '../../../index.ts'
import { copiesOf } from '../../../inspect.ts'
import { nameOfDrop, type PickedFile } from '../../io/pick-files.ts'
import { readExamples, type FileExample } from '../../io/read-examples.ts'
import { listFiles, type Leftovers } from '../../io/read-files.ts'
import { announce } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import type { Task } from '../../state/task.ts'
import { count, whole } from '../../util/format.ts'
import { confirmLabels } from './label-preview.ts'

/** A score from which two outlines are the same but for rounding. */
const SAME_SHAPE = 0.995

/**
 * The id under which the library has each example, if it has. A file is known by its outline, whatever its name. Under
 * its old name it is also known if another program or release traced it a little differently.
 */
async function findKnown({ matcher, contents, size }: Library, examples: FileExample[], options: BatchOptions) {
  const known = new Map<FileExample, string>()
  if (size === 0) return known
  const shapesOf = (some: FileExample[]) => some.map(({ shape }) => shape)
  const copies = await copiesOf(matcher, shapesOf(examples), options.signal)
  examples.forEach((example, i) => copies[i].length > 0 && known.set(example, copies[i][0]))
  const namesakes = examples.filter((example) => !known.has(example) && contents.labels.has(example.id))
  const results = await matcher.matchMany(shapesOf(namesakes), { ...options, rerank: false })
  namesakes.forEach((example, i) => {
    if (results[i].matches.some(({ id, score }) => id === example.id && score >= SAME_SHAPE))
      known.set(example, example.id)
  })
  return known
}

/** Resolves with the examples that were there already. */
async function store(library: Library, examples: FileExample[], options: Required<BatchOptions>) {
  let known = new Map<FileExample, string>()
  const effects = await library.commit(async () => {
    known = await findKnown(library, examples, options)
    // From here the time is the engine's, which cannot be stopped half way.
    options.signal.throwIfAborted()
    return [{ add: examples.filter((each) => !known.has(each)).map(({ id, label, shape }) => ({ id, label, shape })) }]
  })
  const what = count(effects.length, 'shape')
  const crowded = examples.filter((example) => example.isCrowded && !known.has(example)).length
  const sentences = [
    effects.length > 0
      ? `Added ${what} with ${count(new Set(effects.map(({ after }) => after)).size, 'label')}.`
      : 'Nothing new to add.',
    known.size > 0 && `${whole(known.size)} already in the library.`,
    crowded > 0 && `${count(crowded, 'picture')} held several objects; each gave just one shape.`,
  ]
  announce(library, effects, { name: `adding ${what}`, text: sentences.filter(Boolean).join(' ') })
  return [...known].map(([{ path }, id]) => ({ path, as: `${id}, labelled “${library.contents.labels.get(id)}”` }))
}

/** Reads every file first and then stores them in one change, so an import that is cut short leaves no trace. */
export async function addFiles(picked: PickedFile[], task: Task, report: (leftovers: Leftovers) => void) {
  const open = await shelf.ready()
  const nothingFound = new Error('None of these files holds a shape, so nothing was added.')
  // Someone's own examples would be lost among those of a library that came with the page.
  const isNew = !!open.info.url
  const found = await task.run('Listing the files', async (options) =>
    listFiles(picked, { ...options, library: isNew ? undefined : await open.matcher.list() }),
  )
  if (!found) return
  report(found)
  if (found.files.length === 0) throw nothingFound
  const chosen = await confirmLabels(found, isNew ? nameOfDrop(picked) : open.info.name, isNew)
  if (!chosen) return report({ failed: [], skipped: [] })

  await task.run('Adding files', async (options) => {
    const { examples, leftovers } = await readExamples(open.matcher, chosen.listing, options)
    report(leftovers)
    if (examples.length === 0) throw nothingFound
    const library = isNew ? await shelf.create(chosen.name).then(() => shelf.ready()) : open
    report({ ...leftovers, known: await store(library, examples, options) })
  })
}
