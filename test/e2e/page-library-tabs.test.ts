import { expect, test } from 'vitest'
import {
  addToLibrary,
  anotherTab,
  batchOf,
  csvOf,
  labelOf,
  relabel,
  rowOf,
  switchTo,
  tile,
} from './page-library-steps.ts'
import { answerDialog, drop, eventually, folderOf, makeLibrary, picture, press, sees, useSite } from './visitor.ts'

const visit = useSite()

async function twoTabs() {
  const first = await visit('#library')
  await makeLibrary(first)
  const second = await anotherTab(first)
  await sees(second, '9 shapes')
  return [first, second]
}

/** A tab that has not yet heard of the others' changes, as when the browser has frozen it. */
const deafen = (page) =>
  page
    .addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} }))
    .then(() => page.reload())

test('two tabs that change a library at once both keep their changes', async () => {
  const [first, second] = await twoTabs()
  await tile(first, 'arrow/0.png').click()
  await tile(second, 'hook/0.png').click()
  await Promise.all([press(first, 'Remove'), press(second, 'Remove')])
  for (const page of [first, second]) await sees(page, '7 shapes, 3 labels')
  await second.reload()
  await sees(second, '7 shapes, 3 labels')
})

test('an undo leaves a label that another tab has given since, and says so', async () => {
  const [first, second] = await twoTabs()
  await deafen(first)
  await tile(first, 'hook/1.png').click()
  await relabel(first, 'hook/0.png', 'mine')
  await sees(tile(second, 'hook/0.png'), 'mine')
  await relabel(second, 'hook/0.png', 'theirs')
  await sees(second, 'Relabelled 1 shape')
  await press(first, 'Undo relabelling 2 shapes')
  await sees(first, 'in part: “hook/0.png” has changed since, and was left alone.')
  for (const page of [first, second]) {
    await eventually(() => tile(page, 'hook/1.png').locator('.label').innerText()).toBe('hook')
    expect(await tile(page, 'hook/0.png').locator('.label').innerText()).toBe('theirs')
  }
})

test('undoing a removal does not double a shape that another tab has added again', async () => {
  const [first, second] = await twoTabs()
  await tile(first, 'hook/1.png').click()
  await press(first, 'Remove')
  await sees(second, '8 shapes')
  await addToLibrary(second, await folderOf('found', { 'hook-again.png': picture(['hook'], 1) }))
  await sees(first, '9 shapes')
  await press(first, 'Undo removing 1 shape')
  await sees(first.getByRole('alert'), 'Nothing was undone: “hook/1.png” has changed since')
  await sees(first, '9 shapes')
  await first.getByRole('button', { name: 'Undo adding 9 shapes' }).waitFor()
})

test('a notice counts only what was really changed', async () => {
  const [first, second] = await twoTabs()
  await tile(first, 'hook/1.png').click()
  await press(first, 'Relabel')
  await tile(second, 'hook/1.png').click()
  await press(second, 'Remove')
  await sees(second, 'Removed 1 shape')
  await answerDialog(first, 'late')
  await sees(first, 'No label was changed. 1 shape had been removed in another tab.')
})

test('each tab keeps its own library through a reload, and hears when it is deleted', async () => {
  const [first, second] = await twoTabs()
  await switchTo(second, 'Starter')
  await first.reload()
  await sees(first, '9 shapes, 3 labels')
  await second.reload()
  await second.getByRole('heading', { name: 'Starter' }).waitFor()
  await switchTo(second, 'Parts')
  await press(second, 'Delete')
  await press(second.getByRole('dialog'), 'Delete')
  await sees(first, '“Parts” was deleted in another tab.')
})

test('tabs share the Batch table, and one that is behind overwrites nothing', async () => {
  const { page: first } = await batchOf(visit, {
    'a.png': picture(['hook'], 6),
    'b.png': picture(['arrow'], 6),
    'torn.png': 'x',
  })
  await sees(first, '2 shapes classified')
  const [second, behind] = [await anotherTab(first), await anotherTab(first)]
  await deafen(behind)
  await sees(behind, '2 shapes classified')
  await press(rowOf(first, 'a.png'), 'Correct')
  await answerDialog(first, 'mine')
  await eventually(() => labelOf(second, 'a.png')).toBe('mine corrected')
  await press(rowOf(second, 'b.png'), 'Remove')
  await drop(second, await folderOf('more', { 'c.png': picture(['cross'], 6), 'rent.png': 'y' }))
  await rowOf(first, 'c.png').waitFor()

  await switchTo(behind, 'Starter')
  await press(behind, 'Classify again')
  await sees(first, '“Starter”')
  await first.reload()
  await sees(first, '2 shapes classified')
  expect((await csvOf(first)).map(({ file, label, status }) => [file, status === 'failed' ? status : label])).toEqual([
    ['new/a.png', 'mine'],
    ['more/c.png', 'cross'],
    ['new/torn.png', 'failed'],
    ['more/rent.png', 'failed'],
  ])
})
