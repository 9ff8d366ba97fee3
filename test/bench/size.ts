// Gzipped bytes of the package in a browser: npm run build && node scripts/run.js test/bench/size.ts
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { print } from './report.ts'

const kilobytes = (files) =>
  `${Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000)} KB`

const core = new Set(['index.js', 'worker.js'].map((name) => resolve('dist/browser', name)))
for (const file of core) {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from|import) ?"(\.\/[^"]+)"/g))
    core.add(resolve('dist/browser', name))
}
print('The core entry point and its worker', kilobytes([...core]))

const root = mkdtempSync(join(tmpdir(), 'shapevote-'))
writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>')
writeFileSync(
  join(root, 'main.js'),
  `import { createMatcher } from ${JSON.stringify(resolve('dist/browser/index.js'))}\ncreateMatcher()`,
)
await build({ root, configFile: false, logLevel: 'error' })
const assets = join(root, 'dist/assets')
print('All that a default Vite build emits', kilobytes(readdirSync(assets).map((name) => join(assets, name))))
rmSync(root, { recursive: true })
