// The sheet of Match and of the Lab keeps what was put on it.
import { describe, expect, test } from 'vitest'
import { draw, matchesOf, STAR, touch } from './site.ts'
import { answerOf, drop, eventually, folderOf, openView, picture, press, sees, useSite } from './visitor.ts'

const visit = useSite()
const inkOf = (page) => page.locator('.ink').getAttribute('d')
const strokesOf = async (page) => (await inkOf(page)).match(/M/g).length
const buttonOf = (page, name) => page.getByRole('button', { name, exact: true })
const line = (y) => [[0.2, y], [0.5, y + 0.1], [0.8, y]] // prettier-ignore

async function opened(hash = '', options = {}) {
  const page = await visit(hash, options)
  await page.locator('.ink').waitFor()
  return page
}

async function withPicture(options = {}) {
  const page = await opened('', options)
  await drop(page, `${await folderOf('pictures', { 'two.png': picture(['arrow', 'cross']) })}/two.png`)
  await sees(page, 'two.png has 2 objects')
  const { x, y, width, height } = await page.getByLabel('Drawing area').boundingBox()
  return { page, left: [x + 0.3 * width, y + height / 2], right: [x + 0.7 * width, y + height / 2] }
}

describe.each([
  ['Match', ''],
  ['the Lab', '#lab'],
])('in %s', (_, hash) => {
  test('Undo and Redo go stroke by stroke, and an empty sheet is not cleared twice', async () => {
    const page = await opened(hash)
    expect(await buttonOf(page, 'Undo').isDisabled()).toBe(true)
    await draw(page, line(0.2))
    await draw(page, line(0.5))
    const both = await inkOf(page)
    await press(page, 'Clear')
    await press(page, 'Clear')
    expect(await buttonOf(page, 'Undo').getAttribute('title')).toBe('Undo clearing')
    await press(page, 'Undo')
    expect(await inkOf(page)).toBe(both)
    await page.keyboard.press('Control+z')
    expect(await strokesOf(page)).toBe(1)
    await press(page, 'Redo')
    expect(await inkOf(page)).toBe(both)

    // With the pen down, only the stroke under it goes.
    const { x, y } = await page.getByLabel('Drawing area').boundingBox()
    await page.mouse.move(x + 20, y + 20)
    await page.mouse.down()
    await page.mouse.move(x + 60, y + 60)
    await page.keyboard.press('Control+z')
    await page.mouse.move(x + 90, y + 30)
    await page.mouse.up()
    expect(await inkOf(page)).toBe(both)
  })
})

test('the Lab’s pad keeps a stroke that left its central square, where it was drawn', async () => {
  const page = await opened('#lab', { viewport: { width: 700, height: 640 } })
  await draw(page, [[-0.4, 0.2], [0.5, 0.4], [1.4, 0.2]]) // prettier-ignore
  const first = await inkOf(page)
  await draw(page, line(0.6))
  expect(await inkOf(page)).toMatch(`${first}M`)

  // On a narrower sheet it is shown whole.
  await page.setViewportSize({ width: 320, height: 568 })
  await openView(page, 'Match')
  await matchesOf(page).first().waitFor()
  const ink = await page.locator('.ink').evaluate((path) => path.getBoundingClientRect().toJSON())
  expect(ink.left).toBeGreaterThan(0)
  expect(ink.right).toBeLessThan(320)
})

test('a reload keeps this tab’s drawing and options, and another tab has its own', async () => {
  const page = await opened()
  await draw(page, STAR)
  await page.getByLabel('Mirror images').click()
  await page.getByLabel('Always give a label').click()
  const ink = await inkOf(page)
  await page.reload()
  await eventually(() => answerOf(page)).toBe('star')
  expect(await inkOf(page)).toBe(ink)
  expect(await page.getByLabel('Mirror images').isChecked()).toBe(false)
  expect(await page.getByLabel('Always give a label').isChecked()).toBe(true)

  const other = await page.context().newPage()
  await other.goto(page.url())
  await eventually(() => answerOf(other)).toBe('fish')
})

test('a click that slips picks an object, and Undo takes back each correction but keeps the picture', async () => {
  const { page, left } = await withPicture()
  const whole = await inkOf(page)
  await page.mouse.move(...left)
  await page.mouse.down()
  await page.mouse.move(left[0] + 9, left[1] + 7, { steps: 3 })
  await page.mouse.up()
  await eventually(() => answerOf(page)).toBe('arrow')
  const arrow = await inkOf(page)
  await page.getByLabel('Invert').click()
  await eventually(() => inkOf(page)).not.toBe(arrow)

  await press(page, 'Undo')
  await eventually(() => inkOf(page)).toBe(arrow)
  expect(await page.getByLabel('Invert').isChecked()).toBe(false)
  await press(page, 'Undo')
  await eventually(() => inkOf(page)).toBe(whole)
  await sees(page, 'two.png has 2 objects')
})

test('a second correction that comes before the first is done keeps it', async () => {
  const { page } = await withPicture()
  const whole = await inkOf(page)
  await page.evaluate(() => {
    const [slider, invert] = document.querySelectorAll('picture-tools input')
    invert.click()
    slider.value = '0.3'
    slider.dispatchEvent(new Event('input', { bubbles: true }))
  })
  await eventually(() => inkOf(page)).not.toBe(whole)
  expect(await page.getByLabel('Invert').isChecked()).toBe(true)
  expect(await page.getByLabel('Threshold').inputValue()).toBe('0.3')

  // Undo comes back to a correction whose outline was never shown.
  await press(page, 'Undo')
  await press(page, 'Undo')
  await eventually(() => inkOf(page)).toBe(whole)
  await press(page, 'Redo')
  await eventually(() => inkOf(page)).not.toBe(whole)
})

test('on a phone, a swipe over a picture scrolls the page and a tap picks an object', async () => {
  const { page, left } = await withPicture({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true })
  await touch(page, [left])
  await eventually(() => answerOf(page)).toBe('arrow')
  const ink = await inkOf(page)
  await touch(
    page,
    [0, 20, 40, 70, 100].map((up) => [left[0], left[1] - up]),
  )
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
  expect(await inkOf(page)).toBe(ink)
})

test('every object has a number, and none covers a small object', async () => {
  const page = await opened()
  const dots = Array.from(
    { length: 80 },
    (_, i) => `<circle cx="${50 + 80 * (i % 10)}" cy="${50 + 70 * Math.floor(i / 10)}" r="10"/>`,
  )
  const svg = `<svg viewBox="0 0 820 600">${dots.join('')}</svg>`
  await drop(page, `${await folderOf('pictures', { 'dots.svg': svg })}/dots.svg`)
  await sees(page, 'dots.svg has 80 objects')
  const places = await page
    .locator('.numbers text')
    .evaluateAll((all) => all.map((text) => [+text.getAttribute('x'), +text.getAttribute('y')]))
  expect(places).toHaveLength(80)
  places.forEach(([x, y], i) => {
    const away = Math.hypot(x - 50 - 80 * (i % 10), y - 50 - 70 * Math.floor(i / 10))
    expect(away).toBeGreaterThan(20)
    expect(away).toBeLessThan(35)
  })
})

test('Tidy puts the library’s shape in place of a drawing, as one step, and offers it as SVG', async () => {
  const page = await opened('', { permissions: ['clipboard-read', 'clipboard-write'] })
  const inkBox = () => page.locator('.ink').evaluate((path) => path.getBoundingClientRect().toJSON())
  await draw(
    page,
    STAR.map(([u, v], i) => [u + 0.01 * (i % 3), v]),
  )
  await eventually(() => answerOf(page)).toBe('star')
  const [drawn, place] = [await inkOf(page), await inkBox()]
  await press(page, 'Tidy')
  await press(page, 'Copy SVG')
  await sees(page, 'Copied')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^<svg[^]*<path/)
  expect(await inkOf(page)).not.toBe(drawn)
  const tidied = await inkBox()
  for (const side of ['left', 'right', 'top', 'bottom']) expect(Math.abs(tidied[side] - place[side])).toBeLessThan(25)
  await press(page, 'Undo')
  expect(await inkOf(page)).toBe(drawn)
  expect(await buttonOf(page, 'Copy SVG').count()).toBe(0)
})
