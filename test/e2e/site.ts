// Serves the built page under a sub-path, as a static host would, and opens it in Chromium.
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { chromium, type Page } from 'playwright'
import sirv from 'sirv'
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium.js'

export const BUILT_PAGE = process.env.PAGE ?? 'dist/page'
const SUB_PATH = '/some/where'

export async function serve(folder = BUILT_PAGE, headers: Record<string, string> = {}) {
  if (!existsSync(`${folder}/index.html`)) throw new Error(`${folder} holds no page. Run "npm run build" first.`)
  const files = sirv(folder, { dev: true })
  const requests: { path: string; at: number }[] = []
  let fault: ((response: ServerResponse) => unknown) | undefined
  const server = createServer((request, response) => {
    if (fault) return fault(response)
    if (!request.url!.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end()
    request.url = request.url!.slice(SUB_PATH.length)
    requests.push({ path: request.url, at: Date.now() })
    files(request, response.setHeaders(new Map(Object.entries(headers))))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`
  const failWith = (answer: typeof fault) => void (fault = answer)
  return { url, requests, failWith, close: () => server.close().closeAllConnections() }
}

export const launch = (args = QUIET_FLAGS) => chromium.launch({ executablePath: findChromium(), args })

export const matchesOf = (page: Page) => page.getByRole('list', { name: 'Matches' }).getByRole('listitem')

/** Draws a stroke whose points run from 0 to 1 across the square in the middle of the drawing area. */
export async function draw(page: Page, stroke: number[][]) {
  const { x, y, width, height } = (await page.getByLabel('Drawing area').boundingBox())!
  const side = Math.min(width, height)
  const moveTo = ([u, v]: number[]) =>
    page.mouse.move(x + width / 2 + (u - 0.5) * side, y + height / 2 + (v - 0.5) * side)
  await moveTo(stroke[0])
  await page.mouse.down()
  for (const point of stroke.slice(1)) await moveTo(point)
  await page.mouse.up()
}

export const STAR = Array.from({ length: 11 }, (_, i) => {
  const [angle, radius] = [(i * Math.PI) / 5, i % 2 ? 0.16 : 0.4]
  return [0.5 + radius * Math.sin(angle), 0.5 - radius * Math.cos(angle)]
})

/** Moves a finger through these places on the screen. */
export async function touch(page: Page, places: number[][]) {
  const session = await page.context().newCDPSession(page)
  for (const [i, [x, y]] of places.entries()) {
    await session.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] })
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
}
