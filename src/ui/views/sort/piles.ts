import { html, nothing } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { byName, count, whole } from '../../util/format.ts'
import { button } from '../../widgets/controls.ts'
import { ask } from '../../widgets/dialog.ts'
import { thumbnail } from '../../widgets/thumbnail.ts'
import { labelOf, titleOf, type Item, type Pile, type Sorting } from './sorting.ts'

/** Selects shapes, and brings them into view on the map. */
type Show = (items: Item[]) => void

/** A selection names this many of its shapes. The map shows them all. */
const MOST_NAMED = 3
/** Unlabelled files may have a label each. */
const MOST_LABELS = 500

async function askName(sorting: Sorting, items: Item[]): Promise<void> {
  const names = sorting.piles.filter(({ isNamed }) => isNamed).map(({ title }) => title)
  const name = await ask({
    title: `Name ${count(items.length, 'shape')}`,
    field: 'Name',
    value: items.every((item) => item.name === items[0].name) ? items[0].name : '',
    suggestions: [...new Set([...names, ...items.slice(0, 200).map(({ label }) => label)])],
    action: 'Name',
  })
  if (name) sorting.name(items, name)
}

const tile = (item: Item, show: Show) =>
  html`<button type="button" class="tile" title=${item.id} aria-label=${item.id} @click=${() => show([item])}>
    ${thumbnail(item.outline)}
  </button>`

export function selectionBar(sorting: Sorting) {
  const items = [...sorting.selection]
  if (items.length === 0) return nothing
  const ids = items.length > MOST_NAMED ? '' : `: ${items.map(({ id }) => id).join(', ')}`
  return html`<div class="selection card row">
    <strong role="status">${count(items.length, 'shape')} selected${ids}</strong>
    ${button('Name…', () => askName(sorting, items), { look: 'primary' })}
    ${button('Clear', () => sorting.select([]), { look: 'quiet' })}
  </div>`
}

export function pileList(sorting: Sorting, colourOf: (title: string) => string, show: Show) {
  const row = ({ title, isNamed, items, summary }: Pile) =>
    html`<li style="--pile: ${colourOf(title)}">
      <button
        type="button"
        class="pile"
        title="Select this group. The picture is its mean shape."
        @click=${() => show(items)}
      >
        ${thumbnail(summary && { rings: [summary.mean] })}
        <span><strong>${title}</strong><span class="small">${count(items.length, 'shape')}</span></span>
      </button>
      <span class="oddest">${summary?.oddest.map((item) => tile(item, show))}</span>
      ${button(`${isNamed ? 'Rename' : 'Name'} ${title}`, () => askName(sorting, items), { icon: 'pen', look: 'quiet', title: 'Name this group' })}
    </li>`
  return html`<p class="small legend" aria-hidden="true"><span>Mean shape</span><span>Oddest</span></p>
    <ul class="piles" aria-label="Groups">
      ${sorting.piles.map((pile) => guard([pile, pile.summary], () => row(pile)))}
    </ul>`
}

/** The map's legend while it is coloured by label. */
export function labelList({ items, piles }: Sorting, colourOf: (label: string) => string, show: Show) {
  const row = (label: string, members: Item[]) =>
    html`<li style="--pile: ${colourOf(label)}">
      <button type="button" class="pile" title="Select the shapes with this label" @click=${() => show(members)}>
        ${thumbnail(members[0].outline)}
        <span>
          <strong>${label}</strong>
          <span class="small">
            ${count(members.length, 'shape')} in ${count(new Set(members.map(titleOf)).size, 'group')}
          </span>
        </span>
      </button>
    </li>`
  return guard([piles], () => {
    const byLabel = new Map<string, Item[]>()
    for (const item of items)
      (byLabel.get(labelOf(item)) ?? byLabel.set(labelOf(item), []).get(labelOf(item))!).push(item)
    const labels = [...byLabel.keys()].sort(byName)
    return html`<ul class="piles" aria-label="Labels">
        ${labels.slice(0, MOST_LABELS).map((label) => row(label, byLabel.get(label)!))}
      </ul>
      ${labels.length > MOST_LABELS ? html`<p class="small">and ${whole(labels.length - MOST_LABELS)} more</p>` : nothing}`
  })
}

export function duplicateList({ duplicates, byId }: Sorting, show: Show) {
  if (!duplicates) return html`<p class="small">Looking for near-duplicates…</p>`
  if (duplicates.length === 0) return html`<p class="small">No near-duplicates.</p>`
  const row = (items: Item[]) =>
    html`<li>
      <button type="button" class="pile" @click=${() => show(items)}>
        ${thumbnail(items[0].outline)}<span>${items.map(({ id }) => html`<span>${id}</span>`)}</span>
      </button>
    </li>`
  const shapes = whole(duplicates.flat().length)
  return guard(
    [duplicates],
    () =>
      html`<details>
        <summary>Near-duplicates: ${shapes} shapes in ${count(duplicates.length, 'set')}</summary>
        <ul class="piles">
          ${duplicates.map((set) => row(set.map(({ id }) => byId.get(id)!)))}
        </ul>
      </details>`,
  )
}
