import { join } from 'node:path'
import type { Failure, Matcher, Shape } from '../../index.ts'
import { pixelsOf } from '../../inspect.ts'
import { failureOf } from '../disk.ts'
import { checkOutput, writeOutput } from '../output.ts'
import { counted, note } from '../terminal.ts'
import { contactSheet, type Tile } from './contact-sheet.ts'
import { drawOverlay, MOST_SIDE, type Mark } from './draw-overlay.ts'

export type { Mark }

/** One input. Without `marks`, its own outline is drawn, with `label` and `doubt`. */
export interface Seen extends Omit<Mark, 'outline'> {
  file: string
  shape?: Shape
  marks?: Mark[]
  error?: Failure
}

export interface Overlays {
  add(seen: Seen): Promise<void>
  /** Writes the contact sheet, if there were several inputs. */
  close(): Promise<void>
}

const SHEET = 'contact-sheet.html'
const PREVIEW_SIDE = 360
/** The end of a long path is kept: at up to four bytes a letter, this fits any file system. */
const MOST_NAME_LETTERS = 56
/** A tile names this many labels and doubts, and counts the rest. */
const MOST_LISTED = 4

export async function openOverlays(folder: string, matcher: Matcher): Promise<Overlays> {
  await checkOutput(join(folder, SHEET), async () => undefined)
  const tiles: Tile[] = []
  const taken = new Set<string>()

  function nameFor(file: string): string {
    const plain = [...file.replace(/[^\p{L}\p{M}\p{N}.-]+/gu, '_')]
      .slice(-MOST_NAME_LETTERS)
      .join('')
      .replace(/^[._-]+/, '')
    let name = plain
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${plain}-${copy}`
    taken.add(name.toLowerCase())
    return `${name}.overlay.png`
  }

  async function ownMarks({ shape, label, doubt }: Seen): Promise<Mark[]> {
    const reading = await matcher.read(shape!)
    return [{ outline: reading.shape, label, doubt: doubt ?? reading.doubt }]
  }

  return {
    async add(seen) {
      const { file, shape } = seen
      let { error } = seen
      const failed = (thrown: unknown) => void (error ??= failureOf(thrown))
      const marks = seen.marks ?? (shape && !error ? await ownMarks(seen).catch(failed) : undefined) ?? []
      const picture = (shape ? await pixelsOf(matcher, shape, MOST_SIDE).catch(failed) : null) ?? null
      const doubts = error ? [error.message] : marks.length === 0 ? ['Nothing was found.'] : doubtsOf(marks)
      const tile: Tile = { file, summary: summaryOf(marks), doubts, isFailed: !!error }
      tiles.push(tile)
      if (!picture && marks.length === 0) return
      const overlay = await drawOverlay(picture, marks)
      const [whole, preview] = await Promise.all([
        overlay().png({ compressionLevel: 2 }).toBuffer(),
        overlay().resize(PREVIEW_SIDE, PREVIEW_SIDE, { fit: 'inside' }).jpeg({ quality: 70 }).toBuffer(),
      ])
      tile.overlay = { name: nameFor(file), preview }
      await writeOutput(join(folder, tile.overlay.name), whole)
    },
    async close() {
      const written = `Drew ${counted(taken.size, 'overlay')} in ${folder}.`
      if (tiles.length < 2) return note(written)
      await writeOutput(join(folder, SHEET), contactSheet(tiles))
      note(`${written} ${join(folder, SHEET)} shows them all, the doubtful first.`)
    },
  }
}

const listed = (items: string[]): string[] =>
  items.length > MOST_LISTED
    ? [...items.slice(0, MOST_LISTED - 1), `and ${items.length - MOST_LISTED + 1} more`]
    : items

function summaryOf(marks: Mark[]): string {
  if (marks.length < 2) return marks[0]?.label ?? ''
  const labels = [...new Set(marks.flatMap(({ label }) => label ?? []))]
  return [counted(marks.length, 'object'), ...listed(labels)].join(', ')
}

const doubtsOf = (marks: Mark[]): string[] =>
  listed(marks.flatMap(({ doubt }, i) => (doubt ? (marks.length > 1 ? `${i + 1}: ${doubt}` : doubt) : [])))
