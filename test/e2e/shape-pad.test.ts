import { copyFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { defineShapePad } from '../../src/element.ts'
import { BUILT_PAGE, draw, serve, STAR } from './site.ts'
import { eventually, folderOf, press, useSite } from './visitor.ts'

const visit = useSite()
const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'"

test('on a server, defining the element does nothing', async () => {
  await defineShapePad()
  expect(globalThis.customElements).toBeUndefined()
})

test('the diagram library is under 30 KB', () => {
  expect(statSync(`${BUILT_PAGE}/libraries/diagram.shapevote`).size).toBeLessThan(30_000)
})

test('under a strict content security policy it takes a theme, matches and tidies a drawing, and reports a missing library', async () => {
  const root = await folderOf('app', {
    'index.html': `<script type="module" src="./main.js"></script><link rel="stylesheet" href="./theme.css">
      <shape-pad library="starter.shapevote" options='{"k":2}'></shape-pad>`,
    'theme.css': 'shape-pad { --shape-pad-ink: rgb(1, 2, 3) }',
    'main.js': `import { defineShapePad } from ${JSON.stringify(resolve('src/element.ts'))}
      window.events = []
      for (const type of ['ready', 'match', 'tidy', 'clear', 'failure', 'securitypolicyviolation']) {
        document.addEventListener(type, ({ detail }) => events.push({ type, ...detail }))
      }
      defineShapePad()`,
  })
  await build({ root, base: './', configFile: false, logLevel: 'error', worker: { format: 'es' } })
  copyFileSync(`${BUILT_PAGE}/libraries/starter.shapevote`, `${root}/dist/starter.shapevote`)
  const host = await serve(`${root}/dist`, { 'Content-Security-Policy': STRICT })
  onTestFinished(host.close)
  const page = await visit('', { url: host.url })
  const lastEvent = () => page.evaluate(() => events.at(-1))

  await eventually(lastEvent).toEqual({ type: 'ready' })
  await draw(page, STAR)
  await eventually(lastEvent).toMatchObject({ type: 'match', label: 'star', final: true, matches: [{}, {}] })
  expect(await page.locator('path').evaluate((path) => getComputedStyle(path).stroke)).toBe('rgb(1, 2, 3)')

  const strokes = () => page.locator('shape-pad').evaluate((pad) => pad.strokes)
  const drawn = await strokes()
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await press(page, 'Tidy')
  await press(page, 'Copy SVG')
  expect(await strokes()).toEqual([Array(11).fill(expect.anything())])
  const tidied = await page.evaluate(() => events.find(({ type }) => type === 'tidy'))
  expect(tidied).toMatchObject({ label: 'star', svg: expect.stringMatching(/^<svg[^]*<path/) })
  await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(tidied.svg)
  await press(page, 'Undo')
  expect(await strokes()).toEqual(drawn)

  await press(page, 'Clear')
  await eventually(lastEvent).toEqual({ type: 'clear' })
  await page.locator('shape-pad').evaluate((pad) => pad.setAttribute('library', 'missing.shapevote'))
  await eventually(lastEvent).toMatchObject({ type: 'failure', code: 'unreadable-file' })
  expect(await page.evaluate(() => events.map(({ type }) => type))).not.toContain('securitypolicyviolation')
})
