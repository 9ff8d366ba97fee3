import { parseString, toPolylines, type Information } from 'dxf'
import { ShapevoteError } from '../../errors.ts'
import { MAX_POINTS, tooManyPoints } from '../../limits.ts'
import { boundsOf } from '../../outline/measure.ts'
import { readGeometry } from '../geometry.ts'
import { countUpTo } from './count.ts'
import { joinPaths } from './join-paths.ts'
import type { Specimen } from './specimens.ts'
import { fromYUp } from './y-up.ts'

/** What matters here of the parser's result, whose own types leave much of it out. */
interface Entity {
  type: string
  layer?: string
  lineTypeName?: string
  visible?: boolean
  paperSpace?: number
  block?: string
  rowCount?: number
  columnCount?: number
  vertices?: unknown[]
  controlPoints?: unknown[]
}
interface Drawing {
  header: { insUnits?: number }
  tables: { layers: Record<string, { flags?: number; colorNumber?: number; lineTypeName?: string } | undefined> }
  blocks: { name: string; entities: Entity[] }[]
  entities: Entity[]
}

/** By $INSUNITS. */
const UNITS = [undefined, 'in', 'ft', 'mi', 'mm', 'cm', 'm', 'km']
/** Ends join across this share of the drawing's size, since CAD programs round them. */
const JOINING_SHARE = 1e-4
/** The parser's points for an arc, and for each span of a spline. Any entity costs as much time as an arc. */
const [ARC_POINTS, SPAN_POINTS] = [73, 26]
/** Centre lines and hidden edges are drawn in these, and are no part of an outline. */
const GUIDE_LINE = /center|centre|hidden|phantom|dashdot/i

const damaged = (clue: string) =>
  new ShapevoteError('unreadable-file', `The DXF file cannot be read (${clue}). Export it again, as polylines.`)

/** The lines, arcs, circles, ellipses, polylines and splines that show in a drawing's model space, as one shape. */
export function readDxf(text: string): Specimen[] {
  if (countUpTo(text, '\n', MAX_POINTS) >= MAX_POINTS) throw tooManyPoints()
  if (!/EOF\W*$/.test(text.slice(-100))) throw damaged('it is cut short')
  const lines = text.trimStart().split(/\r\n?|\n/)
  const drawing = orDamaged(() => parseString(lines.map((line) => line.trim()).join('\n')) as unknown as Drawing)
  drawing.entities = shownIn(drawing, drawing.entities)
  for (const block of drawing.blocks) block.entities = shownIn(drawing, block.entities)
  if (pointsIn(drawing) > MAX_POINTS) throw tooManyPoints()

  const { polylines } = orDamaged(() => toPolylines(drawing as unknown as Information.FileInfo))
  // A line that was drawn twice would be left over, and keep the outline from closing.
  const keyOf = (points: unknown[]) => [points.join(), points.toReversed().join()].sort()[0]
  const distinct = new Map(polylines.map(({ vertices }) => [keyOf(vertices), vertices as unknown as number[][]]))
  distinct.delete('')
  if (distinct.size === 0) {
    const message = 'The DXF file shows no lines or curves. Hatches, text and solids are not read: draw their edges.'
    throw new ShapevoteError('empty-shape', message)
  }
  const { paths } = readGeometry({ strokes: [...distinct.values()] })
  const { left, top, right, bottom } = boundsOf(paths)
  const figure = fromYUp(joinPaths(paths, JOINING_SHARE * Math.max(right - left, bottom - top) || 1))
  return [{ fields: new Map(), figure, unit: UNITS[drawing.header.insUnits ?? 0] }]
}

function orDamaged<T>(read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw damaged((error as Error).message)
  }
}

function shownIn({ tables }: Drawing, entities: Entity[]): Entity[] {
  return entities.filter(({ layer: name = '', lineTypeName, visible, paperSpace }) => {
    const layer = tables.layers?.[name]
    const isOff = (layer?.flags ?? 0) & 1 || (layer?.colorNumber ?? 0) < 0
    const style = !lineTypeName || /^bylayer$/i.test(lineTypeName) ? layer?.lineTypeName : lineTypeName
    return visible !== false && !paperSpace && !isOff && !GUIDE_LINE.test(style ?? '')
  })
}

/** About how many points there are once every block is put in its places. Infinite if a block holds itself. */
function pointsIn({ blocks, entities }: Drawing): number {
  const contents = new Map(blocks.map((block) => [block.name, block.entities]))
  const counts = new Map<string, number>()
  const sum = (list: Entity[]): number => list.reduce((total, entity) => total + pointsOf(entity), 0)
  function pointsOf({ type, block = '', rowCount, columnCount, vertices, controlPoints }: Entity): number {
    if (type === 'SPLINE' && !controlPoints?.length) throw damaged('a spline has no control points')
    if (type !== 'INSERT') return ARC_POINTS + (vertices?.length ?? 0) + SPAN_POINTS * (controlPoints?.length ?? 0)
    if (!contents.has(block)) throw damaged(`its block "${block}" is missing`)
    if (!counts.has(block)) counts.set(block, Infinity).set(block, sum(contents.get(block)!))
    return Math.abs((rowCount || 1) * (columnCount || 1)) * (1 + counts.get(block)!)
  }
  return sum(entities)
}
