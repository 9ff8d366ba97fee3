// What the user can do to a library's shapes. Each notice is written from what really changed.
import { html } from 'lit'
import type { Outline } from '../../../index.ts'
import { copiesOf } from '../../../inspect.ts'
import { count, whole } from '../../util/format.ts'
import { pack, type Packed } from '../../util/packed.ts'
import { ask } from '../../widgets/dialog.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import type { Direction } from '../history.ts'
import { notices } from '../notices.ts'
import { persistence } from '../storage.ts'
import type { Change } from './database.ts'
import { reversalOf, type Effect } from './effects.ts'
import type { Library } from './library.ts'

const WORDS = {
  undo: { done: 'Undid', failed: 'Nothing was undone', back: 'Redo', opposite: 'redo' },
  redo: { done: 'Redid', failed: 'Nothing was redone', back: 'Undo', opposite: 'undo' },
} as const

let hasWarned = false

function changedSince(left: Effect[]): string {
  const [subject, has, was] =
    left.length === 1 ? [`“${left[0].id}”`, 'has', 'was'] : [count(left.length, 'shape'), 'have', 'were']
  return `${subject} ${has} changed since, and ${was} left alone.`
}

/**
 * Says what a commit did, and lets it be undone. `follow` is for whatever else goes with the step: it is called after
 * each undo and redo that changed the library.
 */
export function announce(
  library: Library,
  effects: Effect[],
  { name, text }: { name: string; text: string },
  follow?: (direction: Direction) => Promise<void>,
): void {
  if (effects.length === 0) return notices.show({ text })
  const { history } = library
  let standing = effects
  const move = (direction: Direction) => async () => {
    const { done, failed, back, opposite } = WORDS[direction]
    const reversed = await library.commit(() => reversalOf(library.contents, standing))
    const ids = new Set(reversed.map(({ id }) => id))
    const left = standing.filter(({ id }) => !ids.has(id))
    if (reversed.length === 0) {
      notices.show({ text: `${failed}: ${changedSince(left)}`, isError: true })
      return false
    }
    standing = reversed
    await follow?.(direction)
    const said = left.length === 0 ? `${done} ${name}.` : `${done} ${name} in part: ${changedSince(left)}`
    notices.show({ text: said, action: { text: back, run: () => history.move(opposite) } })
  }
  history.record({ name, undo: move('undo'), redo: move('redo') })
  const warning =
    persistence.isRefused && !hasWarned ? ' The browser may not keep this for good: export what matters.' : ''
  hasWarned ||= !!warning
  notices.show({ text: text + warning, action: { text: 'Undo', run: () => history.move('undo') } })
}

export const askLesson = (library: Library, shape: Packed, guess: string): Promise<string | null> =>
  ask({
    title: 'Teach this shape',
    above: html`<div class="lesson">
      ${thumbnail(shape)}
      <p>It joins “${library.info.name}” as an example, kept on this device.</p>
    </div>`,
    field: 'Label',
    value: guess,
    suggestions: library.suggestedLabels(),
    action: 'Add to library',
  })

/** A shape that is in the library already is not stored twice: it gets the label. */
export async function planLesson(library: Library, id: string, label: string, shape: Packed): Promise<Change[]> {
  const [copies] = await copiesOf(library.matcher, [shape])
  if (copies.length === 0) return [{ add: [{ id, label, shape }] }]
  const isLearnt = copies.some((copy) => library.contents.labels.get(copy) === label)
  return isLearnt ? [] : [{ relabel: [{ id: copies.at(-1)!, label }] }]
}

export function lessonInWords({ info: { name } }: Library, label: string, effect: Effect | undefined) {
  const there = `That shape was in “${name}” already, as “${effect?.before ?? label}”.`
  const text = !effect ? there : effect.before ? `${there} It is now “${label}”.` : `Added to “${name}” as “${label}”.`
  return { name: 'teaching a shape', text }
}

/** Asks what a shape is, and adds it to the library under that label. Resolves with the label, if one was given. */
export async function teach(library: Library, id: string, outline: Outline, guess = ''): Promise<string | null> {
  const shape = pack(outline)
  const label = await askLesson(library, shape, guess)
  if (!label) return null
  const effects = await library.commit(() => planLesson(library, id, label, shape))
  announce(library, effects, lessonInWords(library, label, effects[0]))
  return label
}

const gone = (shapes: number): string =>
  shapes > 0 ? ` ${count(shapes, 'shape')} had been removed in another tab.` : ''

export async function relabel(library: Library, ids: string[], guess = library.contents.labels.get(ids[0])) {
  const title = `Relabel ${count(ids.length, 'shape')}`
  const suggestions = library.suggestedLabels()
  const label = await ask({ title, field: 'Label', value: guess, suggestions, action: 'Relabel' })
  if (!label) return
  const others = () => ids.filter((id) => (library.contents.labels.get(id) ?? label) !== label)
  const effects = await library.commit(() => [{ relabel: others().map((id) => ({ id, label })) }])
  const missing = ids.filter((id) => !library.contents.labels.has(id)).length
  const [what, same] = [count(effects.length, 'shape'), ids.length - missing - effects.length]
  const text =
    (effects.length > 0 ? `Relabelled ${what} as “${label}”.` : 'No label was changed.') +
    (same > 0 ? ` ${whole(same)} had that label already.` : '')
  announce(library, effects, { name: `relabelling ${what}`, text: text + gone(missing) })
}

export async function remove(library: Library, ids: string[]): Promise<void> {
  const effects = await library.commit(() => [{ remove: ids.filter((id) => library.contents.labels.has(id)) }])
  const what = count(effects.length, 'shape')
  const text = (effects.length > 0 ? `Removed ${what}.` : 'Nothing to remove.') + gone(ids.length - effects.length)
  announce(library, effects, { name: `removing ${what}`, text })
}
