import type { Point } from '../../index.ts'
import type { Library } from './libraries/library.ts'
import { SHEET } from '../pad/pen.ts'
import { fitted } from '../util/outline-path.ts'
import { shelf } from './libraries/shelf.ts'
import { workspace, type Subject } from './workspace.ts'

/** One SVG path a stroke. They are lopsided and leave gaps, as quick drawings do. */
const DOODLES = [
  ['M9 52C22 27 52 22 74 46L93 29C89 44 89 57 95 72L74 56C54 77 24 75 10 55'],
  ['M52 8L62 38L93 41L68 60L75 91L49 73L21 88L31 58L8 37L40 36L50 10'],
  ['M50 30C42 6 8 12 11 40C13 60 36 72 48 90C62 72 88 60 90 37C91 10 58 8 51 27'],
  ['M22 46L24 88L79 87L80 45', 'M12 48L50 12L90 46L14 47'],
  ['M8 50C12 6 86 4 93 49Q82 41 72 50Q61 41 51 50Q40 42 30 51Q19 42 10 50', 'M51 50L52 84C52 96 36 95 37 84'],
  ['M62 8C20 8 6 56 34 82C50 95 72 92 84 80C44 80 32 34 60 11'],
]
const POINTS_A_STROKE = 160
const MARGIN = 0.16
/** A prime, so that successive examples are spread over a library of any size. */
const STRIDE = 7919

/** Points at equal steps along SVG path data. */
export function sample(data: string, steps: number): Point[] {
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path')
  path.setAttribute('d', data)
  const step = path.getTotalLength() / steps
  return Array.from({ length: steps + 1 }, (_, i) => {
    const { x, y } = path.getPointAtLength(i * step)
    return [x, y]
  })
}

let shown = 0

/** The next doodle or, where doodles would match nothing, one of the library's own shapes. */
export async function nextExample({ info, size, contents, matcher }: Library): Promise<Subject> {
  const turn = shown++
  const [{ shape }] =
    info.doodles || size === 0
      ? [{ shape: { strokes: DOODLES[turn % DOODLES.length].map((data) => sample(data, POINTS_A_STROKE)) } }]
      : await matcher.get([[...contents.labels.keys()][(turn * STRIDE) % size]])
  return { origin: 'example', name: 'example', shape: fitted(shape, SHEET.width, MARGIN) }
}

export const showExample = async () => workspace.show(await nextExample(await shelf.ready()), 'example')

let offeredFor = ''

/** Until the user has a shape of their own, each library opens with an example that suits it. */
export async function offerExample(): Promise<void> {
  const library = shelf.current
  const isUntouched = () => workspace.generation === 0 || workspace.subject.origin === 'example'
  if (!library?.size || library.info.id === offeredFor || !isUntouched()) return
  offeredFor = library.info.id
  const example = await nextExample(library)
  if (isUntouched()) workspace.preset(example)
}
