import { fileURLToPath } from 'node:url'

/** Work shorter than this shows no progress. */
const QUIET_MS = 500
/** A terminal redraws one line; a log gets a new line each time, so it gets fewer. */
const PROGRESS_EVERY_MS = process.stderr.isTTY ? 100 : 2000
const ERASE_LINE = '\r\x1b[K'

let isProgressShown = false

/** The command runs from dist/node. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url))

/** File names and labels must not be able to steer the terminal, or to turn the text round. */
const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu
const printable = (text: string): string => text.replace(CONTROL, '\ufffd')

function eraseProgress(): void {
  if (isProgressShown) process.stderr.write(ERASE_LINE)
  isProgressShown = false
}

export function print(text: string, ending = '\n'): void {
  eraseProgress()
  process.stdout.write(text.replace(/[^\r\n]+|\r(?!\n)/g, printable) + ending)
}

/** One line. JSON itself escapes only the lower control characters. */
export const printJson = (value: object): void =>
  print(JSON.stringify(value).replace(CONTROL, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`))

/** One line on standard error. */
export function note(text: string): void {
  eraseProgress()
  process.stderr.write(`${printable(text)}\n`)
}

export function progress(doing: string): (done: number, total: number) => void {
  let next = performance.now() + QUIET_MS
  return (done, total) => {
    if (performance.now() < next) return
    next = performance.now() + PROGRESS_EVERY_MS
    isProgressShown = process.stderr.isTTY
    process.stderr.write(
      isProgressShown ? `${ERASE_LINE}${doing} ${done} of ${total}` : `${doing} ${done} of ${total}\n`,
    )
  }
}

export function table(rows: string[][]): string {
  const widths: number[] = []
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)))
  const line = (row: string[]) => row.map((cell, i) => printable(cell).padEnd(widths[i])).join('  ')
  return rows.map((row) => line(row).trimEnd()).join('\n')
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
/** Rounds down, so that only certainty reads 100 %. */
export const percent = (share: number): string => `${(Math.floor(1000 * share + 1e-6) / 10).toFixed(1)} %`
