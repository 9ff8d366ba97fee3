import { html, nothing } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { countLabels, describeLabelSource, withLabels, type LabelSource, type Listing } from '../../../files.ts'
import { count, whole } from '../../util/format.ts'
import { select } from '../../widgets/controls.ts'
import { ask, showDialog } from '../../widgets/dialog.ts'
import { View } from '../../widgets/view.ts'

const MOST_LISTED = 200

/** The labels that some files would get, with a choice of where they come from. */
@customElement('label-preview')
export class LabelPreview extends View {
  @property({ attribute: false }) accessor listing!: Listing
  @state() accessor source: LabelSource = 'auto'

  override render() {
    const { files, warnings, labelSources } = this.listing
    const labels = countLabels(files)
    const examples = new Map(files.toReversed().map(({ label, id }) => [label, id]))
    const sources = labelSources.map((source): [LabelSource, string] => [source, describeLabelSource(source)])
    const choose = (source: LabelSource) => {
      this.source = source
      this.listing = withLabels(this.listing, source)
    }
    return html`${select('Labels from', sources, this.source, choose)}
      <div role="status">
        <p><strong>${count(files.length, 'shape')} with ${count(labels.length, 'label')}</strong></p>
        ${warnings.map((warning) => html`<p class="failures">${warning}</p>`)}
      </div>
      <ul class="scrolls" tabindex="0" aria-label="Labels">
        ${labels.slice(0, MOST_LISTED).map(
          ([label, shapes]) =>
            html`<li>
              <span>${label}</span><span class="small">${examples.get(label)}</span>
              <span class="number muted">${whole(shapes)}</span>
            </li>`,
        )}
        ${labels.length > MOST_LISTED ? html`<li>and ${whole(labels.length - MOST_LISTED)} more</li>` : nothing}
      </ul>`
  }
}

/** Shows the labels before anything is saved. For a new library it asks the name too. Null if the user backs out. */
export async function confirmLabels(listing: Listing, name: string, isNew: boolean) {
  const preview = Object.assign(new LabelPreview(), { listing })
  const answer = isNew
    ? await ask({
        title: 'New library from these files',
        field: 'Name',
        value: name,
        below: html`${preview}`,
        action: 'Create',
      })
    : (await showDialog({ title: `Add to “${name}”`, body: html`${preview}`, action: 'Add' })) && name
  return answer ? { listing: preview.listing, name: answer } : null
}
