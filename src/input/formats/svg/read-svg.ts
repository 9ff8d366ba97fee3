import type { Raster } from '../../../raster/raster.ts'
import type { Content } from '../../read-shape.ts'
import { type Box, draw, pageOf } from './canvas.ts'
import { parseSvg, type SvgDocument } from './document.ts'
import { inkBox, liftOffSheet, sheetOf } from './ink.ts'

/** Pixels along the longer side, however small the icon. */
const DRAWN_SIZE = 800
/** A drawing that spans less than this share of its page is drawn again by itself. */
const LEAST_SPAN = 0.4
/** Pixels round such a drawing, as first drawn. */
const MARGIN = 3
/** Paint from this level up is paper. */
const PAPER = 240
/** The search for a drawing starts this far to each side, which takes in map coordinates, and ends at this size. */
const [WIDEST, NARROWEST] = [1e8, 1e-4]
const SEARCH_SIZE = 500
/** The search closes in by this factor where the drawing is too small to show at all. */
const BLIND_STEP = 30

const WHOLE_LINES = ['stroke-dasharray:none']
/** Lines alone, each wide enough in pixels to hold together. */
const HAIRLINES = [...WHOLE_LINES, 'fill:none', 'marker:none', 'stroke-width:1.5px', 'vector-effect:non-scaling-stroke']
/** Everything leaves a dot at least, from however far away. */
const DOTS = [
  ...HAIRLINES,
  'stroke:#000',
  'stroke-linecap:round',
  'stroke-linejoin:round',
  'clip-path:none',
  'mask:none',
  'filter:none',
]

/** All that an SVG draws, as pixels that are opaque where it has ink. */
export async function readSvg(text: string): Promise<Content> {
  const document = parseSvg(text)
  const { page, isStated, perMm } = pageOf(document)
  const hasLines = text.includes('stroke')
  let sheet: number[] | undefined
  async function inked(view: Box): Promise<Raster> {
    const raster = await draw(document, view, DRAWN_SIZE, WHOLE_LINES)
    sheet ??= document.hasPictures ? undefined : sheetOf(raster)
    if (sheet) liftOffSheet(raster, sheet)
    if (!hasLines) return raster
    const lines = await draw(document, view, DRAWN_SIZE, HAIRLINES)
    if (sheet) liftOffSheet(lines, sheet)
    const { data } = raster
    for (let i = 0; i < data.length; i += 4)
      if (lines.data[i + 3] > data[i + 3]) data.set(lines.data.subarray(i, i + 4), i)
    return raster
  }

  let view = isStated ? page : ((await search(document)) ?? page)
  let raster = await inked(view)
  let ink = inkBox(raster, MARGIN)
  // An SVG has no background of its own, so one even coat of paint is a rectangle that fills it.
  if (!ink && sheet && Math.min(...sheet) < PAPER) return rectangle(view)
  // A viewBox cuts a drawing on purpose. A mere width and height often do so by accident.
  if (
    isStated &&
    !sheet &&
    (!ink || (!document.attributes.viewBox && !holds(grown(page, 1 / DRAWN_SIZE), inkBox(raster, 2)!)))
  ) {
    const all = await search(document)
    if (all && !(ink && holds(grown(page, (3 * MARGIN) / SEARCH_SIZE), all)))
      ink = inkBox((raster = await inked((view = all))), MARGIN)
  }
  while (ink && spanOf(ink) < LEAST_SPAN * spanOf(view) && spanOf(ink) > NARROWEST) {
    ink = inkBox((raster = await inked((view = ink))), MARGIN)
  }
  return { ...raster, perMm, isVector: !document.hasPictures }
}

const spanOf = ([, , across, down]: Box): number => Math.max(across, down)

function grown([left, top, across, down]: Box, share: number): Box {
  const by = share * Math.max(across, down)
  return [left - by, top - by, across + 2 * by, down + 2 * by]
}

const holds = (outer: Box, inner: Box): boolean =>
  [0, 1].every((i) => inner[i] >= outer[i] && inner[i] + inner[i + 2] <= outer[i] + outer[i + 2])

function rectangle([left, top, across, down]: Box): Content {
  const [right, bottom] = [left + across, top + down]
  return { figure: { kind: 'rings', paths: [Float64Array.of(left, top, right, top, right, bottom, left, bottom)] } }
}

/** Where the drawing is, found by closing in on it from afar. */
async function search(document: SvgDocument): Promise<Box | undefined> {
  let found: Box | undefined
  for (let view: Box = [-WIDEST, -WIDEST, 2 * WIDEST, 2 * WIDEST]; spanOf(view) > NARROWEST;) {
    const ink = inkBox(await draw(document, view, SEARCH_SIZE, DOTS), MARGIN)
    if (ink && spanOf(ink) > LEAST_SPAN * spanOf(view)) return ink
    found = ink ?? found
    view = ink ?? grown(view, (1 / BLIND_STEP - 1) / 2)
  }
  return found
}
