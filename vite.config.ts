import { defineConfig } from 'vite'
import { LICENCES, workerLicences } from './scripts/licence-plugin.ts'
import { nodeWorker } from './scripts/node-worker.js'
import { withoutNode } from './scripts/without-node.js'
import { offline } from './scripts/offline-plugin.ts'

export default defineConfig({
  base: './',
  plugins: [nodeWorker(), withoutNode, offline(), workerLicences],
  build: { outDir: 'dist/page', license: { fileName: LICENCES } },
  worker: {
    format: 'es',
    // The engine gets a chunk of its own, so that none imports the worker's script: Safari would run that twice.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'engine', tags: ['$initial'], test: /^(?!.*engine\/transport\/worker\.ts)/ }],
        },
      },
    },
  },
  optimizeDeps: {
    entries: ['index.html', 'test/browser/*.test.ts'],
    include: [
      'magic-bytes.js',
      'image-size',
      'utif2',
      '@zip.js/zip.js/lib/zip-core-custom.js',
      'papaparse',
      '@exodus/bytes/encoding-lite.js',
      'lit',
      'comlink',
      'crc-32',
      'fflate',
    ],
  },
})
