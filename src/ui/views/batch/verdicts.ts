// A row's label and the lesson that it gave the library go together: what changes one changes the other.
import { html } from 'lit'
import { announce, askLesson, lessonInWords, planLesson } from '../../state/libraries/edit.ts'
import { reversalOf, type Effect } from '../../state/libraries/effects.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { notices } from '../../state/notices.ts'
import { ask } from '../../widgets/dialog.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import type { Batch } from './batch.ts'
import { labelOf, nameOf, rowIn, type Row } from './source.ts'

/** The row's lesson in that library, if the library still has it. */
export function lessonOf({ lessons }: Row, library: Library | null): Effect | undefined {
  const lesson = library ? lessons?.[library.info.id] : undefined
  return lesson && library!.contents.labels.get(lesson.id) === lesson.after ? lesson : undefined
}

interface Outcome {
  corrected: string | undefined
  lesson: Effect | undefined
}

/** Gives the row its outcome, and resolves with what moves it back and forth along with the library's undo. */
async function settle(batch: Batch, row: Row, { info }: Library, after: Outcome) {
  const before = { corrected: row.corrected, lesson: row.lessons?.[info.id] }
  const fieldsFor = (stored: Row, { corrected, lesson }: Outcome) => {
    const { [info.id]: _, ...others } = stored.lessons ?? {}
    return { corrected, lessons: lesson ? { ...others, [info.id]: lesson } : others }
  }
  await batch.change(row, (stored) => fieldsFor(stored, after))
  return async (direction: 'undo' | 'redo') => {
    const source = batch.table.sources.get(row.key)
    if (!source) return
    const [from, to] = direction === 'undo' ? [after, before] : [before, after]
    // Splitting or joining may have moved the lesson to another row of the picture.
    const hasLesson = ({ lessons }: Row) => from.lesson && lessons?.[info.id]?.id === from.lesson.id
    const moved = [source.whole, ...source.objects].find(hasLesson) ?? row
    await batch.change(moved, (stored) =>
      fieldsFor(stored, stored.corrected === from.corrected ? to : { ...to, corrected: stored.corrected }),
    )
  }
}

/** The row as it is now: a dialog may have been open for long. */
function latest(batch: Batch, row: Row): Row {
  const stored = rowIn(batch.table.sources.get(row.key), row)
  if (!stored) throw new Error('That row is no longer in the Batch table.')
  return stored
}

/** A row has one lesson in a library. A new one relabels it or, if the outline was corrected since, replaces it. */
async function teachAs(batch: Batch, row: Row, library: Library, label: string): Promise<void> {
  const old = lessonOf(row, library)
  const effects = await library.commit(async () => {
    const changes = await planLesson(library, nameOf(row), label, row.shape)
    const isAdded = changes.some((change) => 'add' in change)
    return old && isAdded ? [...changes, ...(await reversalOf(library.contents, [old]))] : changes
  })
  const [effect] = effects
  const lesson = effect && effect.id === old?.id ? { ...effect, before: old.before } : (effect ?? old)
  const follow = await settle(batch, row, library, { corrected: label, lesson })
  announce(library, effects, lessonInWords(library, label, effect), follow)
}

export async function teachRow(batch: Batch, row: Row): Promise<void> {
  const library = await shelf.ready()
  const label = await askLesson(library, row.shape, labelOf(row))
  if (label) await teachAs(batch, latest(batch, row), library, label)
}

function mentionOtherLessons({ lessons = {} }: Row): void {
  const names = shelf.all.filter(({ id }) => id !== shelf.chosenId && id in lessons).map(({ name }) => `“${name}”`)
  if (names.length > 0) notices.show({ text: `What this row taught ${names.join(' and ')} is unchanged.` })
}

export const accept = (batch: Batch, row: Row) => batch.change(row, () => ({ corrected: labelOf(row) }))

export async function correct(batch: Batch, row: Row): Promise<void> {
  const library = await shelf.ready()
  const above = html`<div class="lesson">
    ${thumbnail(row.shape)}
    <p>${nameOf(row)}</p>
  </div>`
  const suggestions = [...new Set([...row.result.matches.map(({ label }) => label), ...library.suggestedLabels()])]
  const question = { title: 'Correct the label', field: 'Label', value: labelOf(row), action: 'Save' }
  const label = await ask({ ...question, above, suggestions })
  if (!label) return
  if (lessonOf(latest(batch, row), library)) return teachAs(batch, latest(batch, row), library, label)
  await batch.change(row, () => ({ corrected: label }))
  mentionOtherLessons(row)
}

/** The row goes back to the matcher's answer, and the open library forgets what the row taught it. */
export async function revert(batch: Batch, row: Row): Promise<void> {
  const library = shelf.current
  const lesson = lessonOf(row, library)
  if (!library || !lesson) {
    await batch.change(row, () => ({ corrected: undefined }))
    return mentionOtherLessons(row)
  }
  const effects = await library.commit(() => reversalOf(library.contents, [lesson]))
  const follow = await settle(batch, row, library, { corrected: undefined, lesson: undefined })
  const fate = effects.length > 0 ? `“${library.info.name}” has forgotten its lesson` : 'its lesson had changed since'
  announce(library, effects, { name: 'taking back a lesson', text: `Reverted the row, and ${fate}.` }, follow)
}
