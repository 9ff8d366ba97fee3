import { html } from 'lit'
import type { Outline } from '../../../index.ts'
import { ask } from '../../widgets/dialog.ts'
import { count } from '../../util/format.ts'
import { notices } from '../notices.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import type { Change } from './database.ts'
import type { Library } from './library.ts'

/** Makes a change, says so, and offers to undo it. */
export async function edit(library: Library, change: Change, text: string): Promise<void> {
  await library.edit(change)
  notices.show({ text, action: { text: 'Undo', run: () => library.undo() } })
}

export function undo(library: Library): Promise<void> {
  notices.dismissAction()
  return library.undo()
}

/** Asks what a shape is, and adds it to the library under that label. Resolves with the label, if one was given. */
export async function teach(library: Library, id: string, shape: Outline, guess = ''): Promise<string | null> {
  const { name } = library.info
  const label = await ask({
    title: 'Teach this shape',
    above: html`<div class="lesson">
      ${thumbnail(shape)}
      <p>It joins “${name}” as an example, kept on this device.</p>
    </div>`,
    field: 'Label',
    value: guess,
    suggestions: library.suggestedLabels(),
    action: 'Add to library',
  })
  if (label) await edit(library, { add: [{ id, label, shape }] }, `Added to “${name}” as “${label}”.`)
  return label
}

export async function relabel(
  library: Library,
  ids: string[],
  guess = library.contents.labels.get(ids[0]),
): Promise<void> {
  const what = count(ids.length, 'shape')
  const suggestions = library.suggestedLabels()
  const label = await ask({ title: `Relabel ${what}`, field: 'Label', value: guess, suggestions, action: 'Relabel' })
  if (label) await edit(library, { relabel: ids.map((id) => ({ id, label })) }, `Relabelled ${what} as “${label}”.`)
}

export const remove = (library: Library, ids: string[]): Promise<void> =>
  edit(library, { remove: ids }, `Removed ${count(ids.length, 'shape')}.`)
