// The packed package in each kind of web app. Each must start its worker, a lazy decoder, a lazy method and a helper.
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { chromium } from 'playwright'
import sirv from 'sirv'
import * as vite from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import webpack from 'webpack'
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium.js'
import { classes, star } from '../engine/shapes.ts'
import { installPackage, writeFiles } from './installed.ts'

const appFrom = (source) => `
  import { createMatcher } from '${source}'
  async function main() {
    const matcher = await createMatcher({ threads: 2, backend: 'cpu' })
    await matcher.add(${JSON.stringify(classes())})
    const file = new Blob([${JSON.stringify(star(5, 0.45).points.join('\n'))}])
    const { label } = await matcher.match(file, { method: 'sks' })
    document.title = label
    await matcher.matchMany(Array(1e5).fill(file))
  }
  main().catch((error) => (document.title = error.message))`

const pageWith = (script) => `<!doctype html><script type="module" src="${script}"></script>`
const PLAIN = 'node_modules/shapevote/dist/browser/index.js'

let folder, browser
beforeAll(async () => {
  ;({ folder } = installPackage())
  const others = ['inspect', 'evaluate', 'files', 'element'].map((name) => `import('shapevote/${name}')`)
  const app = `${appFrom('shapevote')}\nglobalThis.others = () => [${others}]`
  writeFiles(folder, { 'app.js': app, 'index.html': pageWith('./app.js') })
  browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS })
})
afterAll(async () => {
  await browser.close()
  rmSync(folder, { recursive: true })
})

async function serve(headers = {}) {
  const setHeaders = (response) => Object.entries(headers).forEach((header) => response.setHeader(...header))
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${server.address().port}`
}

async function expectToWork(url) {
  const page = await browser.newPage()
  onTestFinished(() => page.close())
  await page.goto(url)
  await expect.poll(() => page.title(), { timeout: 60_000 }).not.toBe('')
  expect(await page.title()).toBe('star')
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(2)
  // A helper that cannot load its code is stopped within this time.
  await page.waitForTimeout(1000)
  expect(page.workers()).toHaveLength(2)
}

test('a Vite app, on the dev server', async () => {
  const server = await vite.createServer({
    root: folder,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1' },
  })
  onTestFinished(() => server.close())
  await expectToWork((await server.listen()).resolvedUrls.local[0])
})

test('a Vite app, built and under a sub-path', async () => {
  await vite.build({ root: folder, configFile: false, logLevel: 'error', base: '/dist/' })
  await expectToWork(`${await serve()}/dist/`)
})

test('a webpack app', async () => {
  const output = { path: join(folder, 'webpack') }
  const stats = await promisify(webpack)({
    mode: 'production',
    context: folder,
    entry: './app.js',
    output,
    optimization: { minimize: false },
    performance: false,
  })
  expect(stats.toJson()).toMatchObject({ errors: [], warnings: [] })
  writeFiles(folder, { 'webpack/index.html': '<!doctype html><script src="main.js"></script>' })
  await expectToWork(`${await serve()}/webpack/`)
})

test('a plain page under a strict content security policy', async () => {
  writeFiles(folder, { 'plain/index.html': pageWith('app.js'), 'plain/app.js': appFrom(`/${PLAIN}`) })
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"
  await expectToWork(`${await serve({ 'Content-Security-Policy': policy })}/plain/`)
})

test('a plain page with the package on another origin', async () => {
  const other = await serve({ 'Access-Control-Allow-Origin': '*' })
  writeFiles(folder, { 'far/index.html': pageWith('app.js'), 'far/app.js': appFrom(`${other}/${PLAIN}`) })
  const policy = `default-src 'none'; script-src 'self' ${other} 'wasm-unsafe-eval'; worker-src blob: ${other}`
  await expectToWork(`${await serve({ 'Content-Security-Policy': policy })}/far/`)
})
