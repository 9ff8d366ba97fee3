// Compiles the AssemblyScript kernels into a module that carries them inline, so that no bundler needs a rule for WASM.
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import asc from 'assemblyscript/asc'

const folder = 'src/backend/cpu/generated'
const flags = [
  '-O3',
  '--noAssert',
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--use',
  'abort=',
  '--disableWarning',
  '112',
]
const entries = readdirSync('src', { recursive: true })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('/kernels/index.ts'))
  .toSorted()
let binary
const { error } = await asc.main([...entries, '--outFile', 'kernels.wasm', ...flags], {
  stderr: process.stderr,
  writeFile: (_name, bytes) => void (binary = bytes),
})
if (error) process.exit(1)

mkdirSync(folder, { recursive: true })
const draft = `${folder}/${process.pid}.part`
writeFileSync(draft, `export const wasmBase64: string = '${Buffer.from(binary).toString('base64')}'\n`)
renameSync(draft, `${folder}/wasm.ts`)
