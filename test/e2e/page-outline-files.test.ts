import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { star } from '../engine/shapes.ts'
import { answerOf, drop, eventually, folderOf, sees, useSite } from './visitor.ts'

const visit = useSite()

test('the page reads a DXF, and a file of specimens, also from a zip', async () => {
  const { points } = star(5, 0.45)
  const vertices = points.flatMap(([x, y]) => [10, x, 20, y])
  const dxf = [0, 'SECTION', 2, 'ENTITIES', 0, 'LWPOLYLINE', 70, 1, ...vertices, 0, 'ENDSEC', 0, 'EOF'].join('\n')
  const tps = ['a', 'b'].map(
    (id) => `LM=${points.length}\n${points.map((point) => point.join(' ')).join('\n')}\nID=${id}\n`,
  )
  const zip = zipSync({ 'pair.tps': Buffer.from(tps.join('')), 'part.dxf': Buffer.from(dxf) })
  const folder = await folderOf('outlines', { 'part.dxf': dxf, 'pair.tps': tps.join(''), 'all.zip': zip })

  const page = await visit()
  await drop(page, `${folder}/part.dxf`)
  await eventually(() => answerOf(page)).toMatch(/star/)
  await drop(page, `${folder}/pair.tps`)
  await sees(page, '2 shapes classified')
  await drop(page, `${folder}/all.zip`)
  // The zip's two specimens are known by their content, so only its DXF is new.
  await sees(page, '2 shapes already here')
  await sees(page, /^\s*3 shapes classified/)
  expect(await page.getByText('pair.tps#b').count()).toBeGreaterThan(0)
})

test('files are accepted as they enter an element, before any dragover', async () => {
  const page = await visit()
  await page.locator('main').waitFor()
  const isAccepted = await page.evaluate(() => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File(['0 0'], 'shape.txt'))
    return !document.body.dispatchEvent(new DragEvent('dragenter', { dataTransfer, bubbles: true, cancelable: true }))
  })
  expect(isAccepted).toBe(true)
})
