import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { CHROMIUM_FLAGS } from '../../scripts/chromium.js'
import { draw, matchesOf, STAR, touch } from './site.ts'
import {
  answerDialog,
  answerOf,
  drop,
  eventually,
  folderOf,
  makeLibrary,
  openView,
  OUTLINES,
  pick,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const heatmapOf = (page) =>
  page
    .locator('.votes canvas')
    .first()
    .evaluate((canvas) => canvas.toDataURL())
const inkOf = (page) => page.locator('.ink').getAttribute('d')

describe('without WebGPU', () => {
  const visit = useSite()

  test('it opens with an example matched, and the first stroke replaces it', async () => {
    const page = await visit()
    await eventually(() => answerOf(page)).toBe('fish')
    expect(new Set(await matchesOf(page).locator('strong').allTextContents()).size).toBe(5)
    const fishVotes = await heatmapOf(page)

    await draw(page, STAR)
    await eventually(() => answerOf(page)).toBe('star')
    expect((await inkOf(page)).match(/M/g)).toHaveLength(1)
    expect(await heatmapOf(page)).not.toBe(fishVotes)

    await press(page, 'Clear')
    await eventually(() => matchesOf(page).count()).toBe(0)
    await press(page, 'Undo')
    await eventually(() => answerOf(page)).toBe('star')
  })

  test('the keyboard picks an example, a match and a point of the outline, and changes σ', async () => {
    const page = await visit()
    await matchesOf(page).first().waitFor()
    await page.getByRole('button', { name: 'Example' }).press('Enter')
    await eventually(() => answerOf(page)).toBe('star')
    await matchesOf(page).last().getByRole('button').press('Enter')
    await matchesOf(page).last().getByRole('button', { pressed: true }).waitFor()

    await page.getByRole('slider', { name: 'Step along the outline' }).press('PageUp')
    await page.locator('.probe-segments').waitFor({ state: 'attached' })
    await sees(page, /Curvature -?\d/)

    await page.getByRole('radio', { name: 'Cascade' }).press('ArrowRight')
    await page.locator('.pairs').waitFor({ state: 'detached' })
    const wide = await heatmapOf(page)
    await page.getByRole('slider', { name: 'σ' }).press('Home')
    await eventually(() => heatmapOf(page)).not.toBe(wide)
  })

  test('a dropped picture is matched object by object, and a bad file loses nothing', async () => {
    const page = await visit()
    const files = {
      'two.png': picture(['arrow', 'cross']),
      'blank.png': picture(['none']),
      'notes.png': 'Not a picture',
    }
    const folder = await folderOf('pictures', files)
    await drop(page, `${folder}/two.png`)
    await sees(page, 'two.png has 2 objects')
    const area = page.getByLabel('Drawing area')
    const { width, height } = await area.boundingBox()
    await area.click({ position: { x: 0.25 * width, y: height / 2 } })
    await eventually(() => answerOf(page)).toBe('arrow')

    const ink = await inkOf(page)
    for (const name of ['blank.png', 'notes.png']) {
      await pick(page, 'Open pictures', `${folder}/${name}`)
      await eventually(() => page.getByRole('alert').textContent()).toContain(`${name}: `)
      expect(await inkOf(page)).toBe(ink)
    }

    await press(page, 'List all 2 objects')
    await sees(page, 'two.png #2')
  })

  test('Invert takes the background for the object, and Reset goes back', async () => {
    const page = await visit()
    await drop(page, `${await folderOf('pictures', { 'one.png': picture(['arrow']) })}/one.png`)
    await eventually(() => answerOf(page)).toBe('arrow')
    const ink = await inkOf(page)
    await page.getByLabel('Invert').click()
    await eventually(() => inkOf(page)).not.toBe(ink)
    await press(page, 'Reset')
    await eventually(() => inkOf(page)).toBe(ink)
  })

  test('an outline that may be wrong gives no confident answer, and the reason is shown', async () => {
    const page = await visit()
    const pages = [await picture(['arrow']), await picture(['cross'])]
    const stack = sharp(pages, { join: { animated: true } })
      .tiff()
      .toBuffer()
    await drop(page, `${await folderOf('pictures', { 'pages.tif': stack })}/pages.tif`)
    await sees(page.locator('picture-tools'), /first/)
    await sees(page, 'Not sure: the outline may be wrong')
    await page.reload()
    await sees(page, 'Not sure: the outline may be wrong')
  })

  test('a match of a part says so, and the switches reach the matcher', async () => {
    const page = await visit()
    const whole = '0,0 60,-25 75,20 130,5 120,70 170,95 110,125 115,180 60,150 20,190 5,130 -50,120 -15,70 -45,35'
    const svg = (body) => `<svg viewBox="-80 -60 300 300">${body}</svg>`
    const shape = `<polygon points="${whole}"/>`
    await drop(page, `${await folderOf('whole', { 'a.svg': svg(shape) })}/a.svg`)
    await sees(page, 'a.svg')
    await press(page, 'Teach this')
    await answerDialog(page, 'shard')
    await eventually(() => answerOf(page)).toBe('shard')
    const cut = sharp(Buffer.from(svg(`${shape}<rect x="-80" y="105" width="300" height="150" fill="white"/>`)))
    await drop(
      page,
      `${await folderOf('part', { 'b.png': cut.flatten({ background: 'white' }).png().toBuffer() })}/b.png`,
    )
    await sees(page, /Partial match: \d+% seen/)
    expect(await matchesOf(page).first().innerText()).toMatch(/shard\s+partial/)

    await page.getByLabel('Always give a label').click()
    await page.getByLabel('Match parts').click()
    await page.getByText('Partial match').waitFor({ state: 'detached' })
    expect(await answerOf(page)).toBe(await matchesOf(page).first().locator('strong').textContent())
  })

  test('where size counts, an outline is matched at the size that its file gives', async () => {
    const page = await visit()
    const hook = (scale) => OUTLINES.hook.replace(/-?\d+/g, (value) => value * scale).replaceAll(' ', '\n')
    const folder = await folderOf('hooks', { 'small.csv': hook(1), 'large.csv': hook(3), 'new.csv': hook(1.02) })
    for (const name of ['small', 'large']) {
      await drop(page, `${folder}/${name}.csv`)
      await sees(page, `${name}.csv`)
      await press(page, 'Teach this')
      await answerDialog(page, name)
      await sees(page, `as “${name}”`)
    }
    await page.getByLabel('Size counts').click()
    await eventually(() => matchesOf(page).first().innerText()).toMatch(/large/)
    await eventually(() => matchesOf(page).filter({ hasText: 'small' }).count()).toBe(0)
    await drop(page, `${folder}/new.csv`)
    await eventually(() => matchesOf(page).first().innerText()).toMatch(/small/)
    expect(await matchesOf(page).filter({ hasText: 'large' }).count()).toBe(0)
  })

  test('a file of many specimens goes to Batch', async () => {
    const page = await visit()
    const rows = ['arrow', 'cross'].flatMap((name) => OUTLINES[name].split(' ').map((point) => `${name},${point}`))
    const folder = await folderOf('tables', { 'both.csv': ['id,x,y', ...rows].join('\n') })
    await pick(page, 'Open pictures', `${folder}/both.csv`)
    await sees(page, '2 shapes classified')
    // Safari may collect an input that is not in the document.
    expect(await page.locator('input[type=file]').count()).toBe(1)
  })

  test('an SVG shows whole, wherever its viewBox starts', async () => {
    const page = await visit()
    const icon = `<svg viewBox="-50 -50 100 100"><polygon points="${OUTLINES.arrow}"/></svg>`
    await drop(page, `${await folderOf('icons', { 'a.svg': icon })}/a.svg`)
    await eventually(() => answerOf(page)).toBe('arrow')
    expect(await page.getByLabel('Drawing area').getAttribute('viewBox')).toBe('-50 -50 100 100')
  })

  test('a lesson taught to the starter library outlasts a reload, and stays text', async () => {
    const page = await visit()
    const scribble = [[0.1, 0.2], [0.9, 0.1], [0.3, 0.5], [0.8, 0.6], [0.7, 0.9], [0.5, 0.65], [0.15, 0.85]] // prettier-ignore
    await matchesOf(page).first().waitFor()
    await draw(page, scribble)
    await press(page, 'Teach this')
    await answerDialog(page, '<b>mine</b>')
    await eventually(() => answerOf(page)).toBe('<b>mine</b>')
    await page.reload()
    await eventually(() => answerOf(page)).toBe('<b>mine</b>')

    await openView(page, 'Library')
    await press(page, 'Reset')
    await press(page.getByRole('dialog'), 'Reset')
    await openView(page, 'Match')
    await eventually(() => matchesOf(page).filter({ hasNotText: 'mine' }).count()).toBe(5)
  })

  test('a finger draws without scrolling the page, and a pasted picture replaces the drawing', async () => {
    const page = await visit('', { viewport: { width: 360, height: 620 }, hasTouch: true, isMobile: true })
    await matchesOf(page).first().waitFor()
    const { x, y, height } = await page.getByLabel('Drawing area').boundingBox()
    await touch(
      page,
      STAR.map(([u, v]) => [x + u * height, y + v * height]),
    )
    await eventually(() => answerOf(page)).toBe('star')
    expect(await page.evaluate(() => scrollY)).toBe(0)

    await page.evaluate(
      (bytes) => {
        const clipboardData = new DataTransfer()
        clipboardData.items.add(new File([Uint8Array.from(bytes)], 'image.png'))
        dispatchEvent(new ClipboardEvent('paste', { clipboardData }))
      },
      [...(await picture(['arrow']))],
    )
    await eventually(() => answerOf(page)).toBe('arrow')
  })

  test('choosing the GPU fails clearly and leaves Auto chosen', async () => {
    const page = await visit()
    await sees(page, 'There is no WebGPU here')
    await page.getByRole('radio', { name: 'GPU' }).click()
    await eventually(() => page.getByRole('alert').textContent()).toContain('no WebGPU')
    expect(await page.getByRole('alert').textContent()).not.toMatch(/Node|package/)
    expect(await page.getByRole('radio', { name: 'Auto' }).isChecked()).toBe(true)
    await press(page, 'Example')
    await eventually(() => page.getByRole('alert').innerText()).toBe('')
  })
})

describe('with WebGPU', () => {
  const visit = useSite(CHROMIUM_FLAGS)

  test('the GPU gives the same answer, and the race says that the two agree', async () => {
    const page = await visit()
    await matchesOf(page).first().waitFor()
    await page.getByRole('radio', { name: 'GPU' }).click()
    await sees(page, 'The GPU was chosen')
    expect(await answerOf(page)).toBe('fish')
    await openView(page, 'Speed')
    await press(page, 'Start the race')
    await page.getByText('Answers agree').first().waitFor({ timeout: 120_000 })
  })

  test('the race of Find runs the edge stage on both, and they agree', async () => {
    const page = await visit('#library')
    await sees(page, 'Check my library')
    await makeLibrary(page)
    await openView(page, 'Speed')
    await page.getByRole('radio', { name: 'Find' }).click()
    await press(page, 'Start the race')
    await page.getByText('Answers agree').waitFor({ timeout: 120_000 })
    expect(await page.locator('dt').allTextContents()).toEqual(['edges', 'vote', 'script'])
    expect(await page.locator('dd').allTextContents()).not.toContain('')
  })
})
