// Where the tests' browser is, and how to start it.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** Keep the browser from calling home. With these alone it has no WebGPU adapter on a machine without a GPU. */
export const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]

/** The same, with WebGPU on SwiftShader. */
export const CHROMIUM_FLAGS = [
  ...QUIET_FLAGS,
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
]

/** The CHROMIUM setting, or else the first on PATH. Undefined leaves Playwright to use its own. */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  return process.env.CHROMIUM || candidates.find((path) => existsSync(path))
}
