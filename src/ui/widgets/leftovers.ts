import { html, nothing } from 'lit'
import type { FailedFile, Leftovers } from '../io/read-files.ts'
import { count, whole } from '../util/format.ts'
import { button } from './controls.ts'

const MOST_LISTED = 200

export function fileList<T>(summary: string, items: T[], isOpen: boolean, show: (item: T) => unknown) {
  if (items.length === 0) return nothing
  return html`<details class=${isOpen ? 'failures' : 'muted'} ?open=${isOpen}>
    <summary>${summary}</summary>
    <ul tabindex="0">
      ${items.slice(0, MOST_LISTED).map((item) => html`<li>${show(item)}</li>`)}
      ${items.length > MOST_LISTED ? html`<li>and ${whole(items.length - MOST_LISTED)} more</li>` : nothing}
    </ul>
  </details>`
}

const line = (path: string, text: string) => html`<strong>${path}</strong>: ${text}`

/** With `remove`, each failed file can be taken off the list. */
export function leftoversReport(
  { failed, skipped, reasons, doubts = [], known = [] }: Leftovers,
  remove?: (file: FailedFile) => unknown,
) {
  const [named, notes] = [true, false].map((hasReason) => skipped.filter((path) => !!reasons?.has(path) === hasReason))
  const failure = (file: FailedFile) =>
    html`<span>${line(file.path, file.error.message)}</span>
      ${remove && button('Remove', () => remove(file), { icon: 'bin', look: 'compact' })}`
  const reasoned = (path: string) => line(path, reasons!.get(path)!)
  return [
    fileList(`${count(failed.length, 'file')} could not be read`, failed, true, failure),
    fileList(`${count(named.length, 'file')} left out`, named, true, reasoned),
    fileList(`${count(doubts.length, 'outline')} may be wrong`, doubts, true, ({ path, doubt }) => line(path, doubt)),
    fileList(
      `${count(known.length, 'shape')} already here`,
      known,
      false,
      ({ path, as }) => `${path} is here as ${as}`,
    ),
    fileList(`Skipped ${count(notes.length, 'file')} with no shape, such as notes`, notes, false, (path) => path),
  ]
}
