// Shows that the browser tests can fail: makes each shader in turn do nothing, and expects them to notice.
// node scripts/break-shaders.js [TEST_FILE...]
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project=browser', '--bail=1', ...process.argv.slice(2)]
const passes = (shader) =>
  spawnSync(process.execPath, vitest, { env: { ...process.env, BROKEN_SHADER: shader } }).status === 0

if (!passes('')) throw new Error('The tests fail with every shader whole.')
for (const path of readdirSync('shaders', { recursive: true })) {
  if (!path.endsWith('.wgsl') || path.endsWith('common.wgsl')) continue
  const isMissed = passes(path.replaceAll('\\', '/'))
  console.log(`${path}: ${isMissed ? 'NOT NOTICED' : 'noticed'}`)
  if (isMissed) process.exitCode = 1
}
