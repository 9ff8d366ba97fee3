// The tour of the built page in WebKitGTK, Safari's engine: xvfb-run -a node scripts/run.js test/webkit.ts
// It needs WebKitWebDriver (Debian: webkit2gtk-driver) and a display. WebKitGTK has no WebGPU.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { tour } from './tour/tour.ts'

const START_MS = 20_000
const BROWSER_FLAGS = ['--automation', '--enable-media-stream=true', '--enable-mock-capture-devices=true']

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

const port = await freePort()
const server = spawn('WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore' })
await once(server, 'spawn')

/** One command of the W3C's WebDriver protocol. */
async function send(method: string, path: string, body?: object) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) })
  const { value } = await response.json()
  if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`)
  return value
}

try {
  for (const end = Date.now() + START_MS; !(await send('GET', '/status').catch(() => {})) && Date.now() < end;)
    await sleep(100)
  const { sessionId, capabilities } = await send('POST', '/session', {
    capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': { args: BROWSER_FLAGS } } },
  })
  const session = `/session/${sessionId}`
  const post = (path, body = {}) => send('POST', session + path, body)
  await post('/window/rect', { width: 1280, height: 860 })
  const driver = {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    goto: (url) => post('/url', { url }),
    reload: () => post('/refresh'),
    evaluate: (work, ...args) => post('/execute/sync', { script: `return (${work})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    drag(places) {
      const [first, ...rest] = places.map(([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }))
      const actions = [first, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }]
      return post('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] })
    },
  }
  await tour('webkit', driver, 'cpu').finally(() => send('DELETE', session))
} finally {
  server.kill()
}
