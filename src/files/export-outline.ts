import { readGeometry } from '../input/geometry.ts'
import { toOutline } from '../outline/figure.ts'
import { boundsOf } from '../outline/measure.ts'
import { surplusIn, pareDown } from '../outline/pare-down.ts'
import type { Outline } from '../types.ts'

// Shares of the outline's longer side.
const MARGIN = 0.05
const PEN_WIDTH = 0.008
const PRECISION = 1e-5

function measured(outline: Outline) {
  const bounds = boundsOf(readGeometry(outline).paths)
  const side = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) || 1
  const decimals = Math.max(0, Math.min(100, Math.ceil(-Math.log10(PRECISION * side))))
  const paths = 'rings' in outline ? outline.rings : outline.strokes
  return { ...bounds, side, paths, short: (value: number) => Number(value.toFixed(decimals)) }
}

/** A black shape or line drawing, in the outline's own coordinates, and without pixel steps. */
export function outlineToSvg(outline: Outline): string {
  const figure = readGeometry(outline)
  const { left, top, right, bottom, side, paths, short } = measured(
    surplusIn(figure) ? outline : toOutline(pareDown(figure)),
  )
  const margin = MARGIN * side
  const box = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].map(short)
  const [close, paint] =
    'rings' in outline
      ? ['Z', 'fill-rule="evenodd"']
      : ['', `fill="none" stroke="#000" stroke-width="${short(PEN_WIDTH * side)}" stroke-linejoin="round"`]
  const data = paths.map((path) => `M${path.map((point) => point.map(short)).join(' ')}${close}`).join('')
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box.join(' ')}">\n  <path ${paint} d="${data}"/>\n</svg>\n`
}

/** Columns x and y, and the number of the ring or stroke unless there is just one ring. */
export function outlineToCsv(outline: Outline): string {
  const { paths, short } = measured(outline)
  const counter = 'strokes' in outline ? ',stroke' : paths.length > 1 ? ',ring' : ''
  const lines = paths.flatMap((path, i) => path.map((point) => `${point.map(short)}${counter && `,${i + 1}`}\r\n`))
  return `x,y${counter}\r\n${lines.join('')}`
}
