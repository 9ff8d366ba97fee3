// Bundles the entry points twice, into dist/node and dist/browser. Each folder is flat and holds its own worker.js.
import { build } from 'vite'
import { nodeWorker } from './node-worker.js'
import { withoutNode } from './without-node.js'

const ENTRY_POINTS = ['index', 'inspect', 'evaluate', 'files', 'study', 'element']
const SHARED = Object.fromEntries(ENTRY_POINTS.map((name) => [name, `src/${name}.ts`]))

// Both are "server" builds, which leave `new Worker(new URL(...))` and `import()` as written for the user's bundler.
// Dependencies are bundled in: a page without a bundler cannot resolve them, and Node starts sooner.
const TARGETS = {
  node: {
    input: { ...SHARED, cli: 'src/cli/main.ts' },
    ssr: { noExternal: true, external: ['sharp', '@cwasm/nsbmp', 'webgpu'] },
  },
  browser: {
    input: SHARED,
    ssr: { noExternal: true, target: 'webworker', resolve: { conditions: ['browser', 'module', 'production'] } },
  },
}

for (const [name, { input, ssr }] of Object.entries(TARGETS)) {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [nodeWorker(), name === 'browser' && withoutNode],
    ssr,
    build: {
      ssr: true,
      outDir: `dist/${name}`,
      target: 'es2022',
      minify: name === 'browser',
      license: { fileName: 'LICENSES.md' },
      // A user's bundler warns of a dependency's `import(url)` unless the comments in it survive.
      rolldownOptions: {
        input,
        output: { comments: { annotation: true, jsdoc: false, legal: false } },
        ...(name === 'browser' && { platform: 'browser' }),
      },
    },
  })
}
