import { expect, test } from 'vitest'
import { draw, matchesOf, STAR } from './site.ts'
import { answerOf, eventually, press, useSite } from './visitor.ts'

const visit = useSite()
const ALWAYS = ['.drawing-area', '.answer', '.votes canvas', '.tools button', 'nav a']
const SCREENS = [
  [320, 568, []],
  [360, 620, ['.matches li']],
  [568, 320, []],
  [768, 1024, ['.matches li']],
  [800, 600, ['.matches li']],
  [900, 600, ['.matches li', '.settings']],
  [1100, 600, ['.matches li', '.settings']],
  [1280, 600, ['.matches li', '.settings']],
]

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()))

test.each([
  ['finger', { hasTouch: true }],
  ['mouse', {}],
])(
  'with a %s, the sheet, the answer and both heatmaps are in view together, and the sheet stays still',
  async (_, options) => {
    const page = await visit('', options)
    await matchesOf(page).first().waitFor()
    for (const [width, height, more] of SCREENS) {
      const size = `${width} × ${height}`
      await page.setViewportSize({ width, height })
      for (const selector of [...ALWAYS, ...more]) {
        for (const { right, bottom } of await boxesOf(page, selector)) {
          expect(right, `${selector} at ${size}`).toBeLessThanOrEqual(width)
          expect(bottom, `${selector} at ${size}`).toBeLessThanOrEqual(height)
        }
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth), size).toBe(width)
      const [sheet] = await boxesOf(page, '.drawing-area')
      expect(sheet.height, size).toBeGreaterThan(180)
      for (const heatmap of await boxesOf(page, '.votes canvas')) expect(heatmap.height, size).toBeGreaterThan(90)
      for (const tool of await boxesOf(page, '.tools button')) expect(tool.right, size).toBeLessThanOrEqual(sheet.right)

      await press(page, 'Clear')
      await eventually(() => answerOf(page)).toBe('Draw something')
      expect(await boxesOf(page, '.drawing-area'), size).toEqual([sheet])
      await page.getByLabel('Drawing area').click()
      await eventually(() => answerOf(page)).toBe('Not a shape yet')
      expect(await boxesOf(page, '.drawing-area'), size).toEqual([sheet])
      await press(page, 'Clear')
      await draw(page, STAR.slice(0, 4))
      await matchesOf(page).first().waitFor()
      expect(await boxesOf(page, '.drawing-area'), size).toEqual([sheet])
    }
  },
)

test('a library with a long name leaves a phone’s header as it is', async () => {
  const page = await visit('', { viewport: { width: 320, height: 568 } })
  await matchesOf(page).first().waitFor()
  const sheet = await boxesOf(page, '.drawing-area')
  await page.locator('header select').evaluate((list) => list.append(new Option('Leaves of the northern valleys')))
  expect(await boxesOf(page, '.drawing-area')).toEqual(sheet)
})
