import { html, nothing } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { checkLibrary, type Duplicate, type LibraryCheck, type Mislabel } from '../../../evaluate.ts'
import type { BatchOptions, Outline } from '../../../index.ts'
import { relabel, remove } from '../../state/libraries/edit.ts'
import type { Library } from '../../state/libraries/library.ts'
import { button } from '../../widgets/controls.ts'
import { count, percent, whole } from '../../util/format.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { workspace } from '../../state/workspace.ts'
import { confusionMatrix } from './confusion-matrix.ts'
import './check.css'

const MOST_LISTED = 50

export interface Check extends LibraryCheck {
  library: Library
  revision: number | null
  outlines: Map<string, Outline>
}

export async function check(library: Library, options: BatchOptions): Promise<Check> {
  const { matcher, revision } = library
  const report = await checkLibrary(matcher, { ...workspace.options, ...options })
  const pictured = await matcher.get([
    ...report.mislabels.slice(0, MOST_LISTED).flatMap(({ id, nearest }) => [id, nearest]),
    ...report.duplicates.slice(0, MOST_LISTED).flatMap(({ first, second }) => [first.id, second.id]),
  ])
  return { ...report, library, revision, outlines: new Map(pictured.map(({ id, shape }) => [id, shape])) }
}

/** Findings leave the list as they are dealt with. */
function findings<T>(title: string, all: T[], stands: (finding: T) => boolean, show: (finding: T) => unknown) {
  const listed = all.slice(0, MOST_LISTED).filter(stands)
  return html`<div>
    <h3>
      ${title}
      ${all.length > MOST_LISTED ? html`<span class="small">the first ${MOST_LISTED} of ${whole(all.length)}</span>` : nothing}
    </h3>
    ${
      listed.length === 0
        ? html`<p class="muted">${all.length === 0 ? 'None found.' : 'All dealt with.'}</p>`
        : html`<ul class="findings scrolls">
            ${listed.map((finding) => html`<li>${show(finding)}</li>`)}
          </ul>`
    }
  </div>`
}

export function checkReport(check: Check, close: () => void) {
  const { library, accuracy, size, singles, outlines } = check
  const { labels } = library.contents
  const mislabel = ({ id, label, suggested, nearest }: Mislabel) =>
    html`${thumbnail(outlines.get(id))}${thumbnail(outlines.get(nearest))}
      <p>Labelled ${label}, but looks like <strong>${suggested}</strong><br /><span class="small">${id}</span></p>
      ${button('Relabel', () => relabel(library, [id], suggested))}`
  const duplicate = ({ first, second }: Duplicate) =>
    html`${thumbnail(outlines.get(first.id))}${thumbnail(outlines.get(second.id))}
      <p>${second.id}<br /><span class="small">is nearly the same as ${first.id}</span></p>
      ${button('Remove', () => remove(library, [second.id]))}`

  return html`<section class="card padded check" aria-label="Check">
    <div class="heading">
      <div>
        <h2>${percent(accuracy)} right</h2>
        <p class="muted">
          Each shape was matched against all the others, and ${whole(Math.round(accuracy * size))} of ${whole(size)}
          found their own label.
          ${singles.length > 0 ? `That cannot happen for the ${count(singles.length, 'label')} with just one example.` : nothing}
          ${check.revision === library.revision ? nothing : html`<span class="badge">Changed since: check again</span>`}
        </p>
      </div>
      ${button('Close', close, { icon: 'clear', look: 'compact' })}
    </div>
    <div class="columns">
      ${findings('Likely mislabels', check.mislabels, ({ id, label }) => labels.get(id) === label, mislabel)}
      ${findings('Duplicates', check.duplicates, ({ first, second }) => labels.has(first.id) && labels.has(second.id), duplicate)}
    </div>
    ${guard([check], () => confusionMatrix(check))}
  </section>`
}
