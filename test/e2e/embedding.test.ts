// Runs the web apps of docs/embedding.md, as they are written there, on the packed package.
import { once } from 'node:events'
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import sirv from 'sirv'
import * as vite from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import webpack from 'webpack'
import { writeFiles } from './installed.ts'
import { samplesOf, useReaders } from './samples.ts'
import { draw, STAR } from './site.ts'
import { answerOf, eventually, useSite } from './visitor.ts'

const visit = useSite()
const newReader = useReaders()
const samples = samplesOf('docs/embedding.md')
const sample = (heading, language) =>
  samples.find((each) => each.heading === heading && each.language === language).code
const headersOf = (text) => Object.fromEntries([text.trim().split(/(?<=^[\w-]+): /)])

function appWith(script) {
  const reader = newReader()
  writeFiles(reader.folder, { 'index.html': sample('A plain page', 'html'), 'main.js': script })
  return reader
}

async function serve(folder, headers = {}) {
  const setHeaders = (response) => response.setHeaders(new Map(Object.entries(headers)))
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${server.address().port}`
}

/** Besides answering, the app must be able to load a decoder, another method and a helper thread. */
async function expectToWork(url, elsewhere?) {
  const page = await visit('', { url, elsewhere })
  await page.getByLabel('Drawing area').waitFor()
  await draw(page, STAR)
  await eventually(() => page.locator('output').textContent()).toBe('maple')

  const { label, cores } = await page.locator('shape-pad').evaluate(async ({ matcher }, columns) => {
    const file = new Blob([columns])
    const { label } = await matcher.match(file, { method: 'sks' })
    matcher.matchMany(Array(1e5).fill(file))
    return { label, cores: navigator.hardwareConcurrency }
  }, STAR.join('\n'))
  expect(label).toBe('maple')
  if (cores === 1) return
  await eventually(() => page.workers().length).toBeGreaterThan(1)
  // A helper that cannot load its code is stopped within this time.
  await page.waitForTimeout(1000)
  expect(page.workers().length).toBeGreaterThan(1)
}

test('a plain page, under the strict content security policy', async () => {
  const { folder, shell } = appWith(sample('A plain page', 'js'))
  shell(sample('A plain page', 'sh'))
  await expectToWork(await serve(folder, headersOf(sample('Under a content security policy', 'http'))))
})

test('a plain page with the package on another origin', async () => {
  const host = newReader()
  host.shell(sample('A plain page', 'sh'))
  const other = await serve(host.folder, { 'Access-Control-Allow-Origin': '*' })
  const [script, policy] = ['js', 'http'].map((language) =>
    sample('With the package on another origin', language).replaceAll('https://cdn.example.com', other),
  )
  await expectToWork(await serve(appWith(script).folder, headersOf(policy)), other)
})

const VITE = { configFile: false, logLevel: 'error', server: { host: '127.0.0.1' } }

test('a Vite app, on the dev server', async () => {
  const server = await vite.createServer({ ...VITE, root: appWith(sample('Vite and webpack', 'js')).folder })
  onTestFinished(() => server.close())
  await expectToWork((await server.listen()).resolvedUrls.local[0])
})

test('a Vite app, built and under a sub-path', async () => {
  const { folder } = appWith(sample('Vite and webpack', 'js'))
  await vite.build({ ...VITE, root: folder, base: '/dist/' })
  await expectToWork(`${await serve(folder)}/dist/`)
})

test('a webpack app, in which the other entry points bundle too', async () => {
  const { folder } = appWith(sample('Vite and webpack', 'js'))
  const stats = await promisify(webpack)({
    mode: 'production',
    context: folder,
    entry: { main: './main.js', others: ['shapevote/inspect', 'shapevote/evaluate', 'shapevote/files'] },
    output: { path: join(folder, 'dist') },
    optimization: { minimize: false },
    performance: false,
  })
  expect(stats.toJson()).toMatchObject({ errors: [], warnings: [] })
  writeFiles(folder, { 'dist/index.html': readFileSync(join(folder, 'index.html')) })
  await expectToWork(`${await serve(folder)}/dist/`)
})

const TSC = `${resolve('node_modules/typescript/bin/tsc')} --strict --noEmit --jsx react-jsx --module esnext`

test('a React app, whose JSX has types', async () => {
  const { folder, shell } = newReader()
  const app = sample('React', 'tsx')
  writeFiles(folder, {
    'index.html': '<!doctype html><body><script type="module" src="./main.tsx"></script>',
    'main.tsx': app,
    'wrong.tsx': `import { useRef } from 'react'
      export const Right = () => <shape-pad className="pad" ref={useRef<HTMLElementTagNameMap['shape-pad']>(null)} />
      // @ts-expect-error
      export const Wrong = () => <shape-pad options={{ k: 'five' }} />`,
  })
  const links = ['react', 'react-dom', '@types/react', '@types/react-dom'].map((name) => join('node_modules', name))
  mkdirSync(join(folder, 'node_modules/@types'), { recursive: true })
  for (const link of links) symlinkSync(resolve(link), join(folder, link))
  onTestFinished(() => links.forEach((link) => rmSync(join(folder, link))))
  shell(`"$NODE" ${TSC} main.tsx wrong.tsx`)
  await vite.build({ ...VITE, root: folder })
  await expectToWork(await serve(join(folder, 'dist')))
})

test('the element’s types need no React', () => {
  const { folder, shell } = newReader()
  const code = `import 'shapevote/element'
    const tidied = await document.querySelector('shape-pad')!.tidy()
    export const svg: string | undefined = tidied?.svg`
  writeFiles(folder, { 'main.ts': code })
  expect(shell(`"$NODE" ${TSC} main.ts`)).toBe('')
})

test('a Vite app without the element', async () => {
  const { folder } = appWith(sample('Without the element', 'js'))
  await vite.build({ ...VITE, root: folder })
  const page = await visit('', { url: await serve(join(folder, 'dist')) })
  await page.locator('input').setInputFiles(join(folder, 'leaf.png'))
  await eventually(() => page.locator('output').textContent()).toBe('maple')
})

test('the whole page, with a library of one’s own', async () => {
  const { folder, shell } = newReader()
  shell(sample('Hosting the whole page', 'sh'))
  const page = await visit('', { url: `${await serve(folder)}/site/` })
  await eventually(() => answerOf(page)).toMatch(/^(birch|holly|maple)$/)
})
