import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { usageError, type Flags } from './arguments.ts'
import { note, packageFile, print } from './terminal.ts'

const LOOPBACK = '127.0.0.1'
/** A browser keeps the page's libraries by port, so the default stays the same from run to run. */
const DEFAULT_PORT = 7420

export async function run(inputs: string[], { port, open }: Flags): Promise<void> {
  if (inputs.length > 0)
    throw usageError(`Serving the page takes no INPUT, but got "${inputs[0]}". Put the command first.`)
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw usageError(`--port must be a whole number from 0 to 65535, but is ${port}.`)
  }
  const server = createServer(listenerFor(packageFile('dist/page')))
  await listen(server, port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    const cause = `Port ${port ?? DEFAULT_PORT} ${error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`}`
    if (port !== undefined) throw new Error(`${cause}. Choose another with --port.`)
    note(`${cause}, so this is another. The browser keeps separate libraries for each port.`)
    return listen(server, 0)
  })
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`
  print(url)
  note('Serving the page to this machine only. Press Ctrl+C to stop.')
  if (open) openInBrowser(url)
}

/** No request may end the server, whatever it holds and whenever it is broken off. */
function listenerFor(folder: string): RequestListener {
  const serve = sirv(folder, { dev: true, etag: true })
  return (request, response) => {
    // A server may answer any range with the whole file, and the page asks for none.
    delete request.headers.range
    response.on('pipe', (file) => {
      file.on('error', () => response.destroy())
      response.on('close', () => file.destroy())
    })
    try {
      serve(request, response)
    } catch {
      if (!response.headersSent) response.statusCode = 400
      response.end()
    }
  }
}

const listen = (server: Server, port: number): Promise<unknown> => once(server.listen(port, LOOPBACK), 'listening')

function openInBrowser(url: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open'
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => note('No browser could be started. Open the address above in one.'))
    .unref()
}
