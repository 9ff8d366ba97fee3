import { expect, test } from 'vitest'
import { answerOf, drop, eventually, folderOf, picture, press, sees, useSite } from './visitor.ts'

const visit = useSite()
const animationsOf = (page) => page.locator('.stage').evaluate((stage) => stage.getAnimations({ subtree: true }).length)

test('the Trace view plays its example, follows the settings and a dropped picture, and hands over to Match', async () => {
  const page = await visit('#trace')
  await sees(page, 'The outline closes')
  await press(page, 'Replay')
  await eventually(() => animationsOf(page)).toBeGreaterThan(0)
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await press(page, 'Replay')
  expect(await animationsOf(page)).toBe(0)

  await page.getByLabel('Picture', { exact: true }).selectOption('Star')
  await page.getByRole('radio', { name: 'Filled' }).click()
  await page.getByLabel('Edges', { exact: true }).selectOption('Sobel')
  await page.getByLabel('Depth').selectOption('3 ahead')
  await sees(page, 'Sobel, looking 3 ahead')
  await press(page, 'Match this outline')
  await eventually(() => answerOf(page)).toBe('star')

  await page.goBack()
  await page.getByLabel('Edges', { exact: true }).selectOption('Automatic')
  const folder = await folderOf('pictures', { 'hook.png': picture(['hook']), 'torn.png': 'x' })
  await drop(page, `${folder}/hook.png`)
  await eventually(() => page.locator('.stage svg').getAttribute('viewBox')).toBe('0 0 240 240')
  await sees(page, 'The outline closes')
  await drop(page, `${folder}/torn.png`)
  await sees(page, /^torn\.png: /)
  expect(await page.getByLabel('Picture', { exact: true }).inputValue()).toBe('hook.png')
})
