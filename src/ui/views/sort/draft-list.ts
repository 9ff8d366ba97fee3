import { html, nothing } from 'lit'
import { persistence } from '../../state/storage.ts'
import { count, whole } from '../../util/format.ts'
import { button } from '../../widgets/controls.ts'
import { showDialog } from '../../widgets/dialog.ts'
import { drafts, type Draft } from './drafts.ts'

async function discard({ id, name }: Draft): Promise<void> {
  const body = html`<p>The names that you gave in “${name}” are in no library yet, and will be lost.</p>`
  if (await showDialog({ title: 'Discard these names?', body, action: 'Discard', isDangerous: true }))
    await drafts.discard(id)
}

export function draftList(resume: (draft: Draft) => unknown) {
  if (drafts.all.length === 0) return nothing
  const row = (draft: Draft) =>
    html`<div class="row draft">
      <p><strong>${draft.name}</strong>: ${whole(draft.names.size)} of ${count(draft.size, 'shape')} named</p>
      ${button('Continue', () => resume(draft), { icon: 'play', look: 'primary' })}
      ${button('Discard', () => discard(draft), { icon: 'bin', look: 'quiet' })}
    </div>`
  return html`<section class="card padded drafts" aria-label="Unfinished sortings">
    ${drafts.all.toReversed().map(row)} ${persistence.render()}
  </section>`
}
