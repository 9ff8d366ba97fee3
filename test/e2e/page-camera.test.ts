import sharp from 'sharp'
import { expect, test } from 'vitest'
import { star } from '../engine/shapes.ts'
import { expectNoFindings } from './axe.ts'
import { useCamera } from './fake-camera.ts'
import { answerOf, eventually, openView, OUTLINES, press, sees, useSite } from './visitor.ts'

const FRAMES = 47
const STAR = star(5, 0.4).points.join(' ')

/** A star that trembles by under a pixel. In one frame the light fails, and in another an arrow takes its place. */
function frame(i) {
  const polygon = i === 11 ? `points="${OUTLINES.arrow}" transform="scale(3)"` : `points="${STAR}"`
  const body =
    i === 3
      ? ''
      : `<g transform="translate(${320 + 0.3 * (i % 3)} ${240 + 0.2 * (i % 4)})"><polygon ${polygon} fill="#823"/></g>`
  return sharp(Buffer.from(`<svg width="640" height="480"><rect width="640" height="480" fill="#ddd"/>${body}</svg>`))
    .png()
    .toBuffer()
}

const visit = useSite(useCamera(() => Array.from({ length: FRAMES }, (_, i) => frame(i))))

/** Notes each stream that the page opens. */
const watchStreams = (page) =>
  page.evaluate(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices)
    window.streams = []
    navigator.mediaDevices.getUserMedia = async (wishes) => (streams[streams.length] = await open(wishes))
  })
const streamsOf = (page) => page.evaluate(() => streams.map((stream) => stream.active))

test('Match follows the camera, holds still through odd frames, and gives the sheet back', async () => {
  const page = await visit()
  await eventually(() => answerOf(page)).toBe('fish')
  await page.getByText('still loading').waitFor({ state: 'detached' })
  await watchStreams(page)
  await page.getByRole('button', { name: 'Camera' }).dblclick()
  await eventually(() => answerOf(page)).toBe('star')
  await sees(page, /\d+ frames a second/)
  expect(await streamsOf(page)).toEqual([true])

  const shown = await page.evaluate(async (frames) => {
    const seen = new Set()
    let settling = 8
    const { getImageData } = OffscreenCanvasRenderingContext2D.prototype
    await new Promise((resolve) => {
      OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
        // The first few frames settle the answer.
        if (settling-- <= 0)
          seen.add(document.querySelector('.results').innerText + document.querySelector('.ink')?.getAttribute('d'))
        if (--frames <= 0) resolve()
        return getImageData.apply(this, area)
      }
    })
    return [...seen]
  }, 1.5 * FRAMES)
  expect(shown.map((text) => text.slice(0, 150))).toEqual([expect.stringMatching(/^star/)])
  await expectNoFindings(page)

  await press(page, 'Stop camera')
  await eventually(() => answerOf(page)).toBe('fish')
  expect(await streamsOf(page)).toEqual([false])
})

test('a photo, or leaving the view, turns the camera off', async () => {
  const page = await visit()
  await eventually(() => answerOf(page)).toBe('fish')
  await watchStreams(page)
  await press(page, 'Camera')
  await eventually(() => answerOf(page)).toBe('star')
  await page.evaluate(() => document.querySelector('video').pause())
  await press(page, 'Take photo')
  await sees(page, 'photo.png')
  await press(page, 'Camera')
  await page.locator('video').waitFor()
  await eventually(async () => (await streamsOf(page)).at(-1)).toBe(true)
  await openView(page, 'Speed')
  await eventually(() => streamsOf(page)).toEqual([false, false])
})
