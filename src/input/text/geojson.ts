import type { Figure } from '../../outline/figure.ts'
import { boundsOf } from '../../outline/measure.ts'
import type { Path } from '../../types.ts'
import { readGeometry } from '../geometry.ts'
import { fromYUp } from './y-up.ts'

/** The members of GeoJSON objects that matter here. Nothing about them is certain until checked. */
interface GeoJson {
  type?: string
  coordinates?: unknown
  geometry?: GeoJson
  geometries?: GeoJson[]
}

/** How many lists lie round each path, and what the paths are. */
const GEOMETRIES = new Map<string | undefined, { depth: number; kind: Figure['kind'] }>([
  ['Polygon', { depth: 1, kind: 'rings' }],
  ['MultiPolygon', { depth: 2, kind: 'rings' }],
  ['LineString', { depth: 0, kind: 'strokes' }],
  ['MultiLineString', { depth: 1, kind: 'strokes' }],
])
/** Degrees by which a cut may miss the 180th meridian. */
const CUT_TOLERANCE = 0.01

/** A feature or a geometry. Undefined if it has neither polygons nor lines. */
export function readGeoJson(root: GeoJson): Figure | undefined {
  const found: Record<Figure['kind'], unknown[][]> = { rings: [], strokes: [] }
  const nodes = [root]
  for (const node of nodes) {
    if (!node) continue
    for (const child of [node.geometry, node.geometries].flat()) nodes.push(child!)
    const geometry = GEOMETRIES.get(node.type)
    if (geometry) found[geometry.kind].push([node.coordinates].flat(geometry.depth))
  }
  const [rings, strokes] = [found.rings, found.strokes].map((lists) => lists.flat() as Path[])
  if (rings.length + strokes.length === 0) return undefined
  return fromYUp(rejoined(readGeometry(strokes.length > 0 ? { strokes: [...rings, ...strokes] } : { rings })))
}

/** GeoJSON cuts a shape in two at the 180th meridian (RFC 7946, 3.1.9), which puts Fiji at both ends of the map. */
function rejoined(figure: Figure): Figure {
  const { left, right } = boundsOf(figure.paths)
  if (Math.abs(left + 180) > CUT_TOLERANCE || Math.abs(right - 180) > CUT_TOLERANCE) return figure
  const paths = figure.paths.map((path) =>
    boundsOf([path]).right < 0 ? path.map((value, i) => (i % 2 === 0 ? value + 360 : value)) : path,
  )
  const moved = boundsOf(paths)
  return moved.right - moved.left < right - left ? { ...figure, paths } : figure
}
