import { html, nothing } from 'lit'
import { createMatcher, type BatchOptions } from '../../../index.ts'
import { recordsToCsv } from '../../../files.ts'
import * as study from '../../../study.ts'
import { download } from '../../io/download.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { goTo } from '../../state/navigation.ts'
import type { Task } from '../../state/task.ts'
import { count } from '../../util/format.ts'
import { showDialog } from '../../widgets/dialog.ts'
import { labelOf, titleOf, type Sorting } from './sorting.ts'

async function aligned({ collection, piles }: Sorting, options: study.AlignOptions, rowsOf = study.rowsOf) {
  const sets = piles.map(({ items }) => items.map(({ id }) => id))
  return rowsOf(
    await study.align(collection.matcher, sets, options),
    piles.map(({ title }) => title),
  )
}

async function groupsCsv(sorting: Sorting, options: BatchOptions): Promise<string> {
  const oddness = new Map((await aligned(sorting, options)).map((row) => [row.id, +row.oddness.toFixed(4)]))
  const firsts = study.firstCopies(
    sorting.duplicates ?? (await study.findDuplicates(sorting.collection.matcher, options)),
  )
  return recordsToCsv(
    sorting.items.map((item) => {
      const { id, label, x, y } = item
      return { id, label, group: titleOf(item), x, y, oddness: oddness.get(id), copy_of: firsts.get(id) }
    }),
  )
}

const points = study.POINTS

/** Each export's text in the dialog, by the ending of its file's name. */
const EXPORTS: Record<string, [string, (sorting: Sorting, options: BatchOptions) => Promise<string>]> = {
  'groups.csv': ['Groups, places and duplicates (CSV)', groupsCsv],
  'outlines.csv': [
    `Aligned outlines of ${points} points (CSV)`,
    async (sorting, options) => study.outlinesToCsv(await aligned(sorting, { ...options, points })),
  ],
  'outlines.tps': [
    `Aligned outlines of ${points} points (TPS)`,
    async (sorting, options) => study.outlinesToTps(await aligned(sorting, { ...options, points })),
  ],
  'means.csv': [
    'Mean shapes (CSV)',
    async (sorting, options) => study.outlinesToCsv(await aligned(sorting, { ...options, points }, study.meansOf)),
  ],
  'fourier.csv': [
    `Elliptic Fourier coefficients, ${study.HARMONICS} harmonics (CSV)`,
    async (sorting, options) => study.fourierToCsv(await aligned(sorting, { ...options, harmonics: study.HARMONICS })),
  ],
  'distances.csv': [
    'Distance matrix (CSV)',
    async ({ collection: { matcher } }, options) => {
      study.checkMatrixSize(matcher.size)
      return study.distancesToCsv(await matcher.distances(options))
    },
  ],
}

/** The first is chosen. */
const radios = (name: string, choices: [value: string, text: string][]) =>
  choices.map(
    ([value, text], i) =>
      html`<label class="field"><input type="radio" name=${name} value=${value} ?checked=${i === 0} />${text}</label>`,
  )

export async function exportFrom(sorting: Sorting, task: Task): Promise<void> {
  const choices = radios(
    'what',
    Object.entries(EXPORTS).map(([name, [text]]) => [name, text]),
  )
  const form = await showDialog({
    title: 'Export',
    body: html`<div class="choices">${choices}</div>`,
    action: 'Download',
  })
  if (!form) return
  const name = String(new FormData(form).get('what'))
  const text = await task.run('Exporting', (options) => EXPORTS[name][1](sorting, options))
  if (text) download(`${sorting.collection.name}-${name}`, text)
}

/** Each shape's label is its name. For those without one, the user chooses. */
export async function makeLibrary(sorting: Sorting, task: Task): Promise<void> {
  const unnamed = sorting.items.filter(({ name }) => !name)
  const fates = Object.entries({
    out: unnamed.length < sorting.items.length && 'Leave them out',
    group: unnamed[0] && `Label them by group, such as “${titleOf(unnamed[0])}”`,
    own: unnamed[0] && `Keep their own labels, such as “${unnamed[0].label}”`,
  }).filter(([, text]) => text)
  const choices = html`<div class="choices" role="radiogroup" aria-label="Shapes without a name">
    <p class="muted">For the ${count(unnamed.length, 'shape')} without a name:</p>
    ${radios('unnamed', fates as [string, string][])}
  </div>`
  const body = html`<label class="stacked">
      Name <input name="name" required pattern=".*\\S.*" autocomplete="off" .value=${sorting.collection.name} />
    </label>
    ${unnamed.length > 0 ? choices : nothing}`
  const form = await showDialog({ title: 'Make a library', body, action: 'Create' })
  if (!form) return
  const answers = new FormData(form)
  const labelFor = answers.get('unnamed') === 'own' ? labelOf : titleOf
  await task.run('Making the library', async ({ signal }) => {
    const copy = await createMatcher({ library: await sorting.collection.matcher.save(), backend: 'cpu' })
    try {
      await copy.relabel(sorting.items.map((item) => ({ id: item.id, label: labelFor(item) })))
      if (answers.get('unnamed') === 'out') await copy.remove(unnamed.map(({ id }) => id))
      const file = new Blob([await copy.save()])
      signal.throwIfAborted()
      await shelf.create(String(answers.get('name')).trim(), file)
    } finally {
      await copy.dispose()
    }
    await sorting.discardDraft()
    await goTo('library')
  })
}
