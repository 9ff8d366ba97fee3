import type { Matrix, Outline, Point } from '../../index.ts'

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export const pathsOf = (outline: Outline): Point[][] => ('rings' in outline ? outline.rings : outline.strokes)

/** The outline as SVG path data. A stroke of one point shows as a dot. */
export const pathData = (outline: Outline): string => pathDataBy(outline, String)

/** The same to a tenth of a unit, which is several times quicker to write and to read. */
export const roughPathData = (outline: Outline): string =>
  pathDataBy(outline, ([x, y]) => `${Math.round(10 * x)}e-1,${Math.round(10 * y)}e-1`)

function pathDataBy(outline: Outline, write: (point: Point) => string): string {
  const end = 'rings' in outline ? 'z' : 'h0'
  return pathsOf(outline)
    .map((path) => `M${path.map(write).join(' ')}${end}`)
    .join('')
}

export function boundsOf(outline: Outline): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const path of pathsOf(outline)) {
    for (const [x, y] of path) {
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x)
      bottom = Math.max(bottom, y)
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top }
}

/** The square round the outline, with a margin on each side as a share of the outline's size. */
export function squareAround(outline: Outline, margin: number): Box {
  const { x, y, width, height } = boundsOf(outline)
  const side = (Math.max(width, height) || 1) * (1 + 2 * margin)
  return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side }
}

export const viewBox = ({ x, y, width, height }: Box): string => `${x} ${y} ${width} ${height}`

export function transformed(outline: Outline, [a, b, c, d, e, f]: Matrix): Outline {
  const paths = pathsOf(outline).map((path) => path.map(([x, y]): Point => [a * x + c * y + e, b * x + d * y + f]))
  return 'rings' in outline ? { rings: paths } : { strokes: paths }
}

/** The outline moved and scaled into a square from 0 to `side`. SVG's single precision blurs map coordinates. */
export function fitted(outline: Outline, side: number, margin: number): Outline {
  const { x, y, width } = squareAround(outline, margin)
  const scale = side / width
  return transformed(outline, [scale, 0, 0, scale, -x * scale, -y * scale])
}

/** The class that styles an outline's SVG path. */
export const lookOf = (outline: Outline | null | undefined) => (outline && 'rings' in outline ? 'filled' : 'stroked')
