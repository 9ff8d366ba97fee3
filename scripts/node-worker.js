// Vite bundles a page's workers by itself, but not those of code built for Node or as a package.
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'

const SOURCE = resolve(import.meta.dirname, '../src/engine/transport/worker.ts')
const REFERENCE = '../../engine/transport/worker.ts'

/** Emits `worker.js`, beside every other chunk, and points the code that starts a worker at it. */
export function nodeWorker() {
  return {
    name: 'shapevote:worker',
    applyToEnvironment: ({ config }) => config.consumer === 'server',
    outputOptions: (options) => ({ ...options, chunkFileNames: '[name]-[hash].js' }),
    transform: {
      filter: { id: /src\/platform\/\w+\/threads\.ts$/ },
      async handler(code) {
        if (this.environment.mode !== 'build') return code.replace(REFERENCE, await bundleForTests())
        this.emitFile({ type: 'chunk', id: SOURCE, fileName: 'worker.js', preserveSignature: 'strict' })
        return code.replace(REFERENCE, './worker.js')
      },
    },
  }
}

/** Tests run the sources through Vite, which a worker thread cannot. */
async function bundleForTests() {
  const outDir = resolve('.cache/worker')
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [nodeWorker()],
    build: { ssr: SOURCE, outDir, emptyOutDir: false },
  })
  return pathToFileURL(resolve(outDir, 'worker.js')).href
}
