import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { noise } from '../bench/scenes.ts'
import { useCamera } from './fake-camera.ts'
import { expectNoFindings } from './axe.ts'
import {
  answerDialog,
  drop,
  eventually,
  folderOf,
  makeLibrary,
  openView,
  OUTLINES,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

/** Two crosses and a hook on a blue cloth, swaying a little. */
function frame(n) {
  const shapes = [
    ['cross', 130, 240, 0],
    ['hook', 340, 120, 20],
    ['cross', 500, 320, 30],
  ].map(
    ([name, x, y, turn]) =>
      `<polygon points="${OUTLINES[name]}" transform="translate(${x + 8 * Math.sin(n / 2)} ${y}) rotate(${turn + n}) scale(1.8)" fill="orange"/>`,
  )
  return sharp(Buffer.from(`<svg width="640" height="480">${shapes.join('')}</svg>`))
    .flatten({ background: '#358' })
    .png()
    .toBuffer()
}

const visit = useSite(useCamera(() => [0, 1, 2, 3, 4, 3, 2, 1].map(frame)))

/** From one corner to the other, as shares of the stage. */
async function dragBox(page, left, top, right, bottom) {
  const { x, y, width, height } = await page.locator('.stage .over').boundingBox()
  await page.mouse.move(x + left * width, y + top * height)
  await page.mouse.down()
  await page.mouse.move(x + right * width, y + bottom * height, { steps: 3 })
  await page.mouse.up()
}

/** A cross that overlaps a hook, and a second cross. */
function heap() {
  const shapes = [
    ['hook', 'translate(150 150) rotate(30) scale(2.5)'],
    ['cross', 'translate(265 170) rotate(10) scale(2)'],
    ['cross', 'translate(480 150) rotate(-25) scale(2)'],
  ].map(([name, transform]) => `<polygon points="${OUTLINES[name]}" transform="${transform}"/>`)
  const svg = `<svg width="600" height="300">${shapes.join('')}</svg>`
  return sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer()
}

const parts = () => Object.fromEntries(Object.keys(OUTLINES).map((name) => [`${name}/0.png`, picture([name])]))

test('the command lists the finds, takes the options, and goes on after a bad file', async () => {
  const cwd = await folderOf('scenes', { 'a.png': 'x', 'heap.png': heap() })
  const shapevote = (line, ...more) =>
    spawnSync(process.execPath, [resolve('dist/node/cli.js'), ...line.split(' '), ...more], { cwd, encoding: 'utf8' })
  expect(shapevote('build -o parts.shapevote', await folderOf('parts', parts())).status).toBe(0)

  const { status, stdout } = shapevote('locate a.png heap.png -l parts.shapevote --json')
  const [bad, { file, found }] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect([status, bad.file, typeof bad.error.code, file]).toEqual([1, 'a.png', 'string', 'heap.png'])
  expect(found.map(({ label }) => label).sort()).toEqual(['cross', 'cross', 'hook'])
  const hook = found.find(({ label }) => label === 'hook')
  expect(hook.pose.angle).toBeCloseTo(30, 0)
  expect(hook.visible).toBeLessThan(0.97)

  const large = shapevote('locate heap.png -l parts.shapevote --scale 1.2:1.3')
  expect(large.stdout.trim().split('\n').slice(1, 2)).toEqual([expect.stringMatching(/^heap\.png +hook /)])
  expect(shapevote('locate heap.png -l parts.shapevote --scale 5:6').stdout).toContain('(nothing found)')
  for (const wrong of ['--angle 30', '--min-score 7']) expect(shapevote(`locate heap.png ${wrong}`).status).toBe(2)
})

test('the Find view lays finds over a picture, shows the votes, and counts the like of a clicked object', async () => {
  const page = await visit('#library')
  await sees(page, 'Check my library')
  await makeLibrary(page, parts())
  await openView(page, 'Find')
  await sees(page, /^\d shapes found/)
  const folder = await folderOf('scenes', { 'heap.png': heap(), 'torn.png': 'x' })
  await drop(page, `${folder}/heap.png`)
  await sees(page, /^heap\.png, in/)
  const labels = async () => (await page.locator('.finds td:first-child').allInnerTexts()).sort()
  expect(await labels()).toEqual(['cross', 'cross', 'hook'])
  expect(await page.locator('.find .hidden:not([d=""])').count()).toBeGreaterThanOrEqual(2)
  await expectNoFindings(page)

  await page.getByRole('radio', { name: 'Votes' }).click()
  expect(await page.locator('.stage canvas').isVisible()).toBe(true)
  await page.getByLabel('Most finds').selectOption('1')
  await sees(page, 'Showing the best 1.')
  expect(await labels()).toHaveLength(1)
  await drop(page, `${folder}/heap.png`)
  await eventually(labels).toHaveLength(3)

  const { width, height } = await page.locator('.stage').boundingBox()
  await page.locator('.stage .over').click({ position: { x: 0.8 * width, y: 0.5 * height } })
  await eventually(labels).toEqual(['object', 'object'])
  await page.getByRole('radio', { name: 'Library' }).click()
  await eventually(labels).toHaveLength(3)

  await drop(page, `${folder}/torn.png`)
  await sees(page, /^torn\.png: /)
  expect(await labels()).toHaveLength(3)
  await press(page, 'Another example')
  await sees(page, 'An example from this library')
})

test('after Cancel, a click is about the picture in view; and an empty library shows the picture', async () => {
  const page = await visit('#library')
  await sees(page, 'Check my library')
  await press(page, 'New library')
  await answerDialog(page, 'Nothing')
  await openView(page, 'Find')
  await sees(page, 'The library is empty')
  const { data, width, height } = noise(1100, 4, (value) => 255 * Math.round(value))
  const slow = sharp(data, { raw: { width, height, channels: 4 } }).png()
  const folder = await folderOf('scenes', { 'heap.png': heap(), 'slow.png': slow.toBuffer() })
  await drop(page, `${folder}/heap.png`)
  await page.locator('.stage image').waitFor()

  // Pressed as soon as it shows, however quick the search is.
  const cancelled = page.locator('.scene').evaluate(
    (scene) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          const cancel = scene.querySelector<HTMLElement>('.job button')
          if (cancel) resolve([cancel.click(), observer.disconnect()])
        })
        observer.observe(scene, { childList: true, subtree: true })
      }),
  )
  await drop(page, `${folder}/slow.png`)
  await cancelled
  await page.locator('.scene[aria-busy=false]').waitFor()
  const stage = await page.locator('.stage').boundingBox()
  await page.locator('.stage .over').click({ position: { x: 0.8 * stage.width, y: 0.5 * stage.height } })
  await sees(page, '2 shapes found')
  await sees(page, /^heap\.png, in/)
  // The name lies above its object.
  await page.locator('.finds td').first().hover()
  const [name, outline] = await Promise.all(
    ['text', '.seen'].map((part) => page.locator(`.find ${part}`).first().boundingBox()),
  )
  expect(name.y + name.height / 2).toBeLessThan(outline.y)
})

test('a dragged box is looked for, and what is left out is shown', async () => {
  const page = await visit('#find')
  await sees(page, /^\d shapes? found/)
  await drop(page, `${await folderOf('scenes', { 'row.png': picture(['cross', 'arrow', 'cross']) })}/row.png`)
  await sees(page, /^row\.png, in/)
  await dragBox(page, 0.01, 0.05, 0.32, 0.95)
  await eventually(() => page.locator('.finds td:first-child').allInnerTexts()).toEqual(['object', 'object'])
  await sees(page, '1 object not counted')
  expect(await page.locator('.stage .uncounted').count()).toBe(1)
})

test('on the camera’s stream, finds follow their objects and keep their colours', async () => {
  const page = await visit('#find')
  await sees(page, /^\d shapes? found/)
  await press(page, 'Camera')
  await sees(page, /^Live, at \d+ frames/)
  await dragBox(page, 0.02, 0.2, 0.4, 0.8)
  await eventually(() => page.locator('.finds h2').innerText()).toBe('2 shapes found')
  await eventually(() => page.locator('.finds p').allInnerTexts()).toHaveLength(1)
  const state = () =>
    page
      .locator('.find')
      .evaluateAll((finds) => finds.map((find) => [find.style.color, find.querySelector('.seen')!.getAttribute('d')]))
  await eventually(state).toHaveLength(2)
  const first = await state()
  await eventually(state).not.toEqual(first)
  expect((await state()).map(([colour]) => colour)).toEqual(first.map(([colour]) => colour))
  await page.getByRole('radio', { name: 'Votes' }).click()
  expect(await page.locator('.stage canvas').isVisible()).toBe(true)
  await press(page, 'Stop the camera')
  await sees(page, 'An example from this library')
})
