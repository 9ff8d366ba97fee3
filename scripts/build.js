// Builds all that `bin` and `exports` point to. A step runs only if its sources have changed or its output is gone.
// Name steps to run only those: node scripts/build.js wasm package
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const STAMPS = '.cache/built'
const ALWAYS = ['package.json', 'package-lock.json', 'tsconfig.json']
const CODE = ['src', 'shaders']
const UI = /^src[\\/](ui|cli)[\\/]/
const NOT_KERNELS = /^src(?!.*[\\/]kernels[\\/])/

const STEPS = {
  wasm: {
    command: ['scripts/build-wasm.js'],
    sources: ['src', 'scripts/build-wasm.js'],
    except: NOT_KERNELS,
    output: 'src/backend/cpu/generated/wasm.ts',
  },
  libraries: {
    command: ['scripts/run.js', 'scripts/build-libraries.ts'],
    sources: ['src', 'scripts'],
    except: UI,
    output: 'public/libraries/starter.shapevote',
  },
  package: { command: ['scripts/build-package.js'], sources: [...CODE, 'scripts'], output: 'dist/browser/index.js' },
  types: {
    command: ['node_modules/typescript/bin/tsc', '--project', 'scripts/tsconfig.types.json'],
    sources: ['src', 'scripts/tsconfig.types.json'],
    output: 'dist/types/index.d.ts',
  },
  page: {
    command: ['node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn'],
    sources: [...CODE, 'scripts', 'public', 'index.html', 'vite.config.ts'],
    output: 'dist/page/index.html',
  },
}

function filesAt(path) {
  if (!existsSync(path)) return []
  if (!statSync(path).isDirectory()) return [path]
  return readdirSync(path)
    .toSorted()
    .flatMap((name) => filesAt(join(path, name)))
}

function fingerprint({ sources, except }) {
  const hash = createHash('sha1')
  for (const file of [...ALWAYS, ...sources].flatMap(filesAt)) {
    if (!except?.test(file)) hash.update(file).update(readFileSync(file))
  }
  return hash.digest('hex')
}

mkdirSync(STAMPS, { recursive: true })
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS)) {
  const step = STEPS[name]
  const stamp = join(STAMPS, name)
  const wanted = fingerprint(step)
  if (existsSync(step.output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue
  rmSync(stamp, { force: true })
  // All goes to standard error: `npm pack` runs this, and its callers read its output.
  console.error(`Building ${name}`)
  // A test runner's NODE_ENV would make Vite build for development.
  const env = { ...process.env, NODE_ENV: 'production' }
  const { status } = spawnSync(process.execPath, step.command, { stdio: ['ignore', 2, 2], env })
  if (status !== 0) process.exit(status ?? 1)
  writeFileSync(stamp, wanted)
}
