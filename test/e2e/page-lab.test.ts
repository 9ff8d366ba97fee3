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
  const atSigma3 = (await csvOf(page, 'Width of the vote, σ'))
    .map((line) => line.split(','))
    .filter((row) => row[2] === '3')
  const meanRival = atSigma3.reduce((sum, row) => sum + Number(row[4]), 0) / atSigma3.length
  const plotted = await page.locator('title', { hasText: /^Best other model, mean.* at 3:/ }).textContent()
  expect(Number(plotted.split(': ')[1])).toBeCloseTo(meanRival, 2)
  await expectNoFindings(page)

  await page.getByRole('radio', { name: 'Comparison' }).click()
  await press(page, 'Compare the methods')
  await eventually(() => page.getByRole('rowheader').count()).toBe(METHODS)
  expect(await csvOf(page, 'Accuracy against time')).toContainEqual(expect.stringMatching(/^cascade,9,1,/))
  // Most methods are all right here, and about as quick, yet no marker hides another.
  const markers = await page
    .locator('.token circle')
    .evaluateAll((all) => all.map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]))
  const gaps = markers.flatMap(([x, y], i) => markers.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)))
  expect(markers).toHaveLength(METHODS)
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(20)
  await expectNoFindings(page)
})

test('a comparison that is cancelled, or loses its library, says so and offers no figures', async () => {
  const page = await visit('#lab')
  await page.getByRole('radio', { name: 'Comparison' }).click()
  await page.getByLabel('Queries').selectOption('20')
  await press(page, 'Compare the methods')
  await page.getByRole('rowheader').first().waitFor({ timeout: 120_000 })
  await press(page, 'Cancel')
  await sees(page, /Comparing was cancelled\. Only \d+ of the 14 methods/)
  expect(await page.getByRole('button', { name: 'CSV' }).count()).toBe(0)

  await page.getByLabel('Queries').selectOption('All')
  await press(page, 'Compare the methods')
  await sees(page, /\d+ of [\d,]+$/)
  await page.getByRole('combobox', { name: 'Library' }).selectOption('Icons')
  await sees(page, 'Comparing stopped when its library was closed')
  expect(await page.getByRole('alert').innerText()).toBe('')
})

test('a race’s stages are explained and add up to its bars, and one that is cancelled says so', async () => {
  const page = await visit('#speed')
  await press(page, 'Time the CPU')
  await sees(page, 'Time for one query')
  await press(page, 'Cancel')
  await sees(page, 'Timing was cancelled')
  expect(await page.locator('dt').allTextContents()).toContain('sieve')
  expect(await page.locator('dd').allTextContents()).not.toContain('')
  const cells = await page.locator('tbody tr').first().locator('td').allTextContents()
  const [total, ...stages] = cells.map(parseFloat).reverse()
  // Each figure has three digits.
  expect(stages.reduce((sum, ms) => sum + ms) / total).toBeCloseTo(1, 1.6)
})
