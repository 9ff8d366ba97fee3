import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { CHROMIUM_FLAGS, findChromium } from './scripts/chromium.js'
import { nodeWorker } from './scripts/node-worker.js'
import { withoutNode } from './scripts/without-node.js'
import { offline } from './scripts/offline-plugin.ts'

export default defineConfig({
  base: './',
  plugins: [nodeWorker(), withoutNode, offline()],
  build: { outDir: 'dist/page' },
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
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['test/**/*.test.ts'], exclude: ['test/browser/**', 'test/e2e/**'] },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          sequence: { groupOrder: 1 },
          fileParallelism: false,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/*.test.ts'],
          sequence: { groupOrder: 2 },
          fileParallelism: false,
          testTimeout: 180_000,
        },
      },
    ],
  },
})
