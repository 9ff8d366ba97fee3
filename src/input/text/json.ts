import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import type { Path } from '../../types.ts'
import { isGeometry, labelFrom, readGeometry } from '../geometry.ts'

/** The members of GeoJSON objects that matter here. Nothing about them is certain until checked. */
interface GeoJson {
  type?: string
  coordinates?: unknown
  geometry?: GeoJson
  geometries?: GeoJson[]
  features?: GeoJson[]
  properties?: { label?: unknown }
  label?: unknown
}

/** How many lists lie round each path, and what the paths are. */
const GEOMETRIES = new Map<string | undefined, { depth: number; kind: Figure['kind'] }>([
  ['Polygon', { depth: 1, kind: 'rings' }],
  ['MultiPolygon', { depth: 2, kind: 'rings' }],
  ['LineString', { depth: 0, kind: 'strokes' }],
  ['MultiLineString', { depth: 1, kind: 'strokes' }],
])

/** A shape object with an optional label, a bare list of points, or GeoJSON. */
export function readJson(text: string): { figure: Figure; label?: string } {
  const value = parse(text)
  if (Array.isArray(value)) return { figure: readGeometry({ points: value }) }
  const features = listOf(value.features)
  const label = value.label ?? (features.length === 1 ? features[0] : value)?.properties?.label
  const figure = isGeometry(value) ? readGeometry(value) : readGeoJson(value)
  return { figure, label: labelFrom(label) }
}

function parse(text: string): GeoJson {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const message = `The JSON file is not valid (${(cause as Error).message.replace(/\s+/g, ' ')}). It must hold one shape object.`
    throw new ShapevoteError('unreadable-file', message, { cause })
  }
}

const listOf = <T>(value: T[] | undefined): T[] => (Array.isArray(value) ? value : [])

function readGeoJson(root: GeoJson): Figure {
  const found: Record<Figure['kind'], unknown[][]> = { rings: [], strokes: [] }
  const nodes = [root]
  for (const node of nodes) {
    if (!node) continue
    for (const child of [node.geometry, listOf(node.geometries), listOf(node.features)].flat()) nodes.push(child!)
    const geometry = GEOMETRIES.get(node.type)
    if (geometry) found[geometry.kind].push([node.coordinates].flat(geometry.depth))
  }
  const [rings, strokes] = [found.rings, found.strokes].map((lists) => lists.flat() as Path[])
  if (rings.length + strokes.length === 0) {
    const expected = '"points", "rings" or "strokes", or a GeoJSON polygon or line'
    throw new ShapevoteError('unsupported-format', `The JSON file holds no shape. Expected ${expected}.`)
  }
  const figure = readGeometry(rings.length > 0 ? { rings } : { strokes })
  // North is up on a map, while y points down here. Left as it is, every country would be its own mirror image.
  for (const path of figure.paths) for (let i = 1; i < path.length; i += 2) path[i] = 0 - path[i]
  return figure
}
