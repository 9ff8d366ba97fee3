import sharp from 'sharp'
import type { Path, Pixels } from '../../index.ts'

export interface Mark {
  outline: { rings: readonly Path[] } | { strokes: readonly Path[] }
  label?: string
  /** Why it needs a look. */
  doubt?: string
}

interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** The range of an overlay's longer side, in pixels. */
const LEAST_SIDE = 800
export const MOST_SIDE = 2600
/** Blue and orange stay apart for the colour-blind, and a dark rim keeps both visible on any background. */
const [SURE, DOUBTFUL, RIM] = ['#18c8ff', '#ff8a1f', '#06202e']
/** Round an outline that has no picture, as a share of its size. */
const MARGIN = 0.12
const MOST_LABEL_LETTERS = 40

/** Text for XML and HTML, which cannot hold control characters at all. */
export const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

const pathsOf = ({ outline }: Mark): number[][] =>
  ('rings' in outline ? outline.rings : outline.strokes).map((path) => (Array.isArray(path) ? path.flat() : [...path]))

function boxOf(paths: number[][]): Box {
  const [[x, right], [y, bottom]] = [0, 1].map((axis) => {
    const values = paths.flatMap((path) => path.filter((_, i) => i % 2 === axis))
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
  })
  return { x, y, width: right - x, height: bottom - y }
}

function paperFor(marks: Mark[]): Box {
  const { x, y, width, height } = boxOf(marks.flatMap(pathsOf))
  const side = Math.max(width, height) * (1 + 2 * MARGIN) || 1
  return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side }
}

/** The marks on their picture, or on white paper, as raw pixels. */
export async function drawOverlay(picture: (Pixels & { bounds: Box }) | null, marks: Mark[]) {
  const view = picture?.bounds ?? paperFor(marks)
  const side = Math.max(LEAST_SIDE, Math.min(MOST_SIDE, Math.max(picture?.width ?? 0, picture?.height ?? 0)))
  const scale = side / Math.max(view.width, view.height)
  const [width, height] = [view.width, view.height].map((length) => Math.max(1, Math.round(scale * length)))
  const placed = marks.map((mark) =>
    pathsOf(mark).map((path) => path.map((value, i) => scale * (value - (i % 2 ? view.y : view.x)))),
  )

  const boxes = placed.map(boxOf)
  const usual = Float64Array.from(boxes, (box) => Math.max(box.width, box.height)).sort()[boxes.length >> 1]
  // Lines and letters suit the marks' usual size, so that hundreds of seeds stay in view.
  const letter = Math.max(10, Math.min(side / 30, usual / 3))
  const lines: string[] = []
  const captions: string[] = []
  marks.forEach((mark, i) => {
    const box = boxes[i]
    // Over its highest point, since the middle of a slanting shape's box may be nearer to a neighbour.
    const tops = placed[i].flatMap((path) => path.filter((_, at) => at % 2 === 0 && path[at + 1] < box.y + 1))
    const colour = mark.doubt ? DOUBTFUL : SURE
    const end = 'rings' in mark.outline ? 'z' : 'h0'
    const data = placed[i].map((path) => `M${path.map((value) => value.toFixed(1)).join(' ')}${end}`).join('')
    const fill = !picture && end === 'z' ? '#dde6ec' : 'none'
    lines.push(
      `<path d="${data}" fill="${fill}" stroke="${RIM}" stroke-opacity=".6" stroke-width="${letter / 4.5}"/>`,
      `<path d="${data}" fill="none" stroke="${colour}" stroke-width="${letter / 8}"/>`,
    )
    const text = [marks.length > 1 ? i + 1 : '', [...(mark.label ?? '')].slice(0, MOST_LABEL_LETTERS).join('')]
      .join(' ')
      .trim()
    const half = Math.min(width / 2, 0.33 * letter * text.length)
    const x = Math.max(half, Math.min(width - half, (tops[0] + tops.at(-1)!) / 2))
    const y = Math.max(1.1 * letter, box.y - letter / 3)
    const caption = `x="${x}" y="${y}" font-size="${letter}">${escaped(text)}</text>`
    captions.push(`<text stroke="${RIM}" stroke-width="${letter / 4}" ${caption}`, `<text fill="${colour}" ${caption}`)
  })
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill-rule="evenodd" stroke-linejoin="round"
    stroke-linecap="round" font-family="sans-serif" font-weight="bold" text-anchor="middle">${lines.join('')}${captions.join('')}</svg>`

  const ground = picture
    ? sharp(picture.data, { raw: { width: picture.width, height: picture.height, channels: 4 } })
        .resize(width, height, { fit: 'fill' })
        // White and black cut-outs both show on it.
        .flatten({ background: '#b8bcc2' })
    : sharp({ create: { width, height, channels: 3, background: '#fff' } })
  const { data, info } = await ground
    .composite([
      {
        input: await sharp(Buffer.from(svg), { unlimited: true }).ensureAlpha().raw().toBuffer(),
        raw: { width, height, channels: 4 },
      },
    ])
    .raw()
    .toBuffer({ resolveWithObject: true })
  return () => sharp(data, { raw: info }).removeAlpha()
}
