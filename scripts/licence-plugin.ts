import { readFileSync } from 'node:fs'
import type { Plugin } from 'vite'

export const LICENCES = 'LICENSES.md'

const noticesIn = (text: string): string[] => text.trim().split(/\n+(?=## \S+ - \d)/)

/** Vite lists what the page bundles, but not what its worker does. The package holds that code too, and its list. */
export const workerLicences: Plugin = {
  name: 'worker-licences',
  apply: 'build',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const file = bundle[LICENCES]
      if (file?.type !== 'asset') throw new Error('Vite listed no licences.')
      const [heading, ...own] = noticesIn(String(file.source))
      const [, ...workers] = noticesIn(readFileSync(`dist/browser/${LICENCES}`, 'utf8'))
      file.source = `${[heading, ...new Set([...own, ...workers].sort())].join('\n\n')}\n`
    },
  },
}
