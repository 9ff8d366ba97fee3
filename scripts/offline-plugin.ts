import { createHash } from 'node:crypto'
import type { Plugin } from 'vite'

const FILE = 'service-worker.js'

/** Builds the page's service worker, and tells it which files make up this release. */
export function offline(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    enforce: 'post',
    buildStart() {
      this.emitFile({ type: 'chunk', id: 'src/ui/offline/service-worker.ts', fileName: FILE, preserveSignature: false })
    },
    generateBundle(_, bundle) {
      const { [FILE]: worker, 'index.html': page, ...rest } = bundle
      if (worker.type !== 'chunk' || page?.type !== 'asset')
        throw new Error('The page and its worker were not both built.')
      const files = Object.keys(rest).sort()
      const id = createHash('sha256').update(page.source).update(files.join()).digest('hex').slice(0, 12)
      worker.code = `const RELEASE=${JSON.stringify({ id, files })};${worker.code}`
    },
  }
}
