// Goes through every view of the built page in any browser that a `Driver` can drive.
import { mkdirSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { serve } from '../e2e/site.ts'
import { visitsOf } from './visits.ts'

export interface Driver {
  version: string
  goto(url: string): Promise<unknown>
  reload(): Promise<unknown>
  /** Runs a function in the page, and awaits it. */
  evaluate(work: (...args) => unknown, ...args): Promise<unknown>
  /** Presses the mouse at the first of these places in the window, and lets go at the last. */
  drag(places: number[][]): Promise<unknown>
  screenshot(): Promise<Uint8Array>
}

const PATIENCE_MS = 180_000
const POLL_MS = 200

/** Keeps what goes wrong in the page from now on, and gives what has since it was last called. */
function takeFaults() {
  if (!window.faults) {
    window.faults = []
    addEventListener('error', ({ message }) => faults.push(message))
    addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)))
    console.error = console.warn = (...parts) => faults.push(parts.join(' '))
  }
  const shown = document.querySelector('.notices[role=alert]')?.innerText.trim()
  return [...faults.splice(0), ...(shown ? [shown] : [])]
}

function middleOf(selector: string, text: string) {
  const isIt = (each) => !each.disabled && each.checkVisibility() && each.textContent.trim() === text
  const found = [...(document.querySelector('dialog') ?? document).querySelectorAll(selector)].find(isIt)
  found?.scrollIntoView({ block: 'nearest' })
  const box = found?.getBoundingClientRect()
  return box && [box.x + box.width / 2, box.y + box.height / 2]
}

/** What a visitor does, in terms of the driver. */
function visitorOf(driver: Driver) {
  async function until(what: string, check, ...args) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(POLL_MS)) {
      const found = await driver.evaluate(check, ...args)
      if (found) return found
      const faults = await driver.evaluate(takeFaults)
      if (faults.length > 0) throw new Error(faults.join('\n'))
    }
    throw new Error(`Waited in vain for ${what}.`)
  }
  const click = async (selector, text) => driver.drag([await until(text, middleOf, selector, text)])
  const reads = (source, within) => new RegExp(source).test(document.querySelector(within)?.innerText ?? '')
  return {
    ...driver,
    until,
    goto: (url) => driver.goto(url).then(() => driver.evaluate(takeFaults)),
    reload: () => driver.reload().then(() => driver.evaluate(takeFaults)),
    press: (text) => click('button, label', text),
    open: (view) => click('nav a', view),
    sees: (pattern, within = 'body') => until(String(pattern), reads, pattern.source, within),
  }
}

export type Visitor = ReturnType<typeof visitorOf>

/** Screenshots go to .cache/NAME. The exit status is 1 on any fault. */
export async function tour(name: string, driver: Driver, backend: string): Promise<void> {
  const site = await serve()
  mkdirSync(`.cache/${name}`, { recursive: true })
  try {
    for (const [view, visit] of Object.entries(visitsOf(visitorOf(driver), site, backend))) {
      const failure = await visit().then(
        () => [],
        (error) => [String(error)],
      )
      const faults = [...failure, ...(await driver.evaluate(takeFaults))]
      writeFileSync(`.cache/${name}/${backend}-${view}.png`, await driver.screenshot())
      console.log(`${view}: ${faults.length > 0 ? faults.join('\n') : 'ok'}`)
      if (faults.length > 0) process.exitCode = 1
    }
    console.log(driver.version)
  } finally {
    site.close()
  }
}
