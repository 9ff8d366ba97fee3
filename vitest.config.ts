import { playwright } from '@vitest/browser-playwright'
import { defineConfig, type Plugin } from 'vitest/config'
import { CHROMIUM_FLAGS, findChromium } from './scripts/chromium.js'
import page from './vite.config.ts'

/** For scripts/break-shaders.js: the shader that BROKEN_SHADER names returns at once. */
const breakShader: Plugin = {
  name: 'break-shader',
  transform: (code, id) =>
    id.includes(`/shaders/${process.env.BROKEN_SHADER}?`) ? code.replace(/fn main\([^{]*\{/, '$& return;') : null,
}

export default defineConfig({
  ...page,
  plugins: [page.plugins, breakShader],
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
