import { expect, test } from 'vitest'
import { expectNoFindings } from './axe.ts'
import { draw, matchesOf } from './site.ts'
import { downloaded, eventually, makeLibrary, openView, OUTLINES, press, sees, useSite } from './visitor.ts'

const visit = useSite()
const METHODS = 14

async function labOnParts() {
  const page = await visit('#library')
  await sees(page, 'Check my library')
  await makeLibrary(page)
  await openView(page, 'Lab')
  return page
}

const card = (page, name) => page.getByRole('region', { name, exact: true })
const csvOf = async (page, name) =>
  String(await downloaded(page, 'CSV', card(page, name)))
    .trim()
    .split(/\r?\n/)

test('the first view loads nothing of the lab or of the other methods', async () => {
  const page = await visit('#speed')
  const scripts = []
  page.context().on('request', (request) => scripts.push(request.url()))
  const lazy = () => scripts.filter((url) => /lab-view|described|fourier|network/.test(url))
  await page.goto(page.url().replace('#speed', '?'))
  await matchesOf(page).first().waitFor()
  expect(lazy()).toEqual([])
  await openView(page, 'Lab')
  await eventually(() => lazy().join()).toMatch(/lab-view.*described/)
})

test('every method pictures and ranks a drawing, and a slider changes what it sees', async () => {
  const page = await labOnParts()
  await press(page, 'Clear')
  const corners = OUTLINES.hook.split(' ').map((pair) => pair.split(',').map((value) => 0.5 + value / 100))
  await draw(page, [...corners, corners[0]])
  const answers = page.getByRole('list', { name: 'Nearest label by each method' }).getByRole('button')
  await eventually(() => answers.filter({ hasText: 'hook' }).count()).toBe(METHODS)
  expect(await page.locator('.method:has(figure):has(.ranking li)').count()).toBe(METHODS)

  await answers.filter({ hasText: 'Fourier' }).click()
  const fourier = card(page, 'Fourier descriptors')
  expect(await fourier.evaluate((element) => element === document.activeElement)).toBe(true)
  const rebuilt = () => fourier.locator('path.ring.first').getAttribute('d')
  const before = await rebuilt()
  await fourier.getByRole('slider', { name: 'Harmonics' }).fill('3')
  await sees(fourier, 'Rebuilt from 3 harmonics')
  expect(await rebuilt()).not.toBe(before)

  const width = card(page, 'SKS').getByRole('slider', { name: 'Width' })
  expect(await width.count()).toBe(0)
  await card(page, 'SKS').getByRole('combobox', { name: 'Curvature' }).selectOption('gaussian')
  await width.waitFor()
  await eventually(() => page.locator('[aria-busy=true]').count()).toBe(0)
  await expectNoFindings(page)
})

test('the experiments and the comparison run on the user’s library, and save their figures', async () => {
  const page = await labOnParts()
  await page.getByRole('radio', { name: 'Experiments' }).click()
  await press(page, 'Run the experiments')
  await card(page, 'Counts above thresholds').waitFor({ timeout: 120_000 })
  expect(await page.getByRole('img', { name: / against / }).count()).toBe(7)
  const [header, unhidden, ...rest] = await csvOf(page, 'Occlusion')
  expect(header).toMatch(/distortion,value,peak,rival,accuracy$/)
  expect(unhidden).toMatch(/^occlusion,0,1,[\d.]+,1$/)
  expect(rest).toHaveLength(7)
  await expectNoFindings(page)

  await page.getByRole('radio', { name: 'Comparison' }).click()
  await press(page, 'Compare the methods')
  await eventually(() => page.getByRole('rowheader').count()).toBe(METHODS)
  expect(await csvOf(page, 'Accuracy against time')).toContainEqual(expect.stringMatching(/^cascade,9,1,/))
  await expectNoFindings(page)
})
