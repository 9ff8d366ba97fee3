// Bundles a TypeScript script and runs it: node scripts/run.js ENTRY.ts [arguments]
// Bundled code runs at the package's own speed, which a module runner's does not.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { build } from 'vite'
import { nodeWorker } from './node-worker.js'

const [entry, ...args] = process.argv.slice(2)
mkdirSync('.cache', { recursive: true })
const outDir = mkdtempSync('.cache/run-')
try {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [nodeWorker()],
    build: { ssr: entry, outDir, rolldownOptions: { output: { entryFileNames: 'main.js' } } },
  })
  const { status } = spawnSync(process.execPath, ['--expose-gc', `${outDir}/main.js`, ...args], { stdio: 'inherit' })
  process.exitCode = status ?? 1
} finally {
  rmSync(outDir, { recursive: true })
}
