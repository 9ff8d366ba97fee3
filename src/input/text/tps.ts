// Rohlf's TPS files, as tpsDig writes them: for each specimen, landmarks, then curves or outlines, then its fields.
import { ShapevoteError } from '../../errors.ts'
import { checkSpecimens, MAX_POINTS, tooManyPoints } from '../../limits.ts'
import { crossesItself } from '../../outline/crosses-itself.ts'
import type { Figure } from '../../outline/figure.ts'
import { pathLength } from '../../outline/measure.ts'
import { readGeometry } from '../geometry.ts'
import { countUpTo } from './count.ts'
import { joinPaths } from './join-paths.ts'
import { quoted, Row } from './row.ts'
import { orFault, type Specimen } from './specimens.ts'
import { fromYUp } from './y-up.ts'

/** The lines under a heading such as "POINTS=12". `section` is LM, LM3, CURVES or OUTLINES. */
interface Block {
  section: string
  heading: Row
  count: number
  rows: Row[]
}

/** Curves join, or close, across a gap of up to this many of their mean steps. */
const JOINING_STEPS = 2
/** ...but not across more than this share of their length, or three points in a row would be a ring. */
const JOINING_SHARE = 0.2
/** Nobody places more landmarks than this by hand, so more are an outline. */
const MOST_LANDMARKS = 500

const invalid = (message: string) => new ShapevoteError('invalid-shape', message)
const numberOf = (text = '') => (text === '' ? NaN : Number(text.replace(',', '.')))

export function readTps(text: string): Specimen[] {
  if (countUpTo(text, '\n', MAX_POINTS) >= MAX_POINTS) throw tooManyPoints()
  const records: { fields: Map<string, string>; blocks: Block[] }[] = []
  let section = ''
  let block: Block | undefined
  text.split(/\r\n?|\n/).forEach((content, i) => {
    const [, name, value] = /^\s*(\w+)\s*=(.*)/.exec(content) ?? []
    const row = new Row(i + 1, content.trim().split(/\s+/))
    if (!name) return void (row.cell(0) && block?.rows.push(row))
    const keyword = name.toUpperCase()
    const startsSpecimen = /^LM3?$/.test(keyword)
    if (startsSpecimen) checkSpecimens(records.push({ fields: new Map(), blocks: [] }))
    block = undefined
    if (startsSpecimen || keyword === 'CURVES' || keyword === 'OUTLINES') section = keyword
    else if (keyword !== 'POINTS' && value.trim()) records.at(-1)?.fields.set(keyword, value.trim())
    if (startsSpecimen || keyword === 'POINTS') {
      records.at(-1)?.blocks.push((block = { section, heading: row, count: Number(value), rows: [] }))
    }
  })
  return records.map(({ fields, blocks }) => {
    const scale = fields.get('SCALE')
    fields.delete('SCALE')
    return { fields, ...(scale && { unit: 'TPS units' }), figure: orFault(() => figureOf(blocks, scale)) }
  })
}

function figureOf(blocks: Block[], scale = '1'): Figure {
  const factor = numberOf(scale)
  if (!(factor > 0)) throw invalid(`SCALE is "${scale}"; expected a number above 0.`)
  const pathsIn = (section: string) =>
    blocks.filter((block) => block.section === section && block.count !== 0).map((block) => pathOf(block, factor))

  const outlines = pathsIn('OUTLINES')
  if (outlines.length > 0) return fromYUp(readGeometry({ rings: outlines }))
  const curves = pathsIn('CURVES')
  if (curves.length > 0) {
    const { paths } = readGeometry({ strokes: curves })
    const length = paths.reduce((sum, path) => sum + pathLength(path, false), 0)
    const steps = paths.reduce((sum, path) => sum + path.length / 2 - 1, 0)
    const joined = joinPaths(paths, length * Math.min(JOINING_STEPS / steps, JOINING_SHARE) || 1)
    return fromYUp(joined.kind === 'rings' ? joined : { kind: 'strokes', paths })
  }
  const [landmarks] = pathsIn('LM')
  if (landmarks && (landmarks.length > 2 * MOST_LANDMARKS || !crossesItself(landmarks))) {
    return fromYUp(readGeometry({ points: landmarks }))
  }
  const found = landmarks ? 'has only landmarks, and they do not follow an outline' : 'has no points in two dimensions'
  throw invalid(`The specimen on line ${blocks[0].heading.line} ${found}. Give it a curve or an outline, as POINTS.`)
}

function pathOf({ heading, count, rows }: Block, factor: number): Float64Array {
  // The format lets several points share a line.
  const numbers = rows.flatMap((row) => {
    const values = row.cells.map(numberOf)
    if (values.some(Number.isNaN)) throw invalid(`${quoted(row)} lacks a number for x or y. Correct that line.`)
    return values
  })
  if (numbers.length === 2 * count) return Float64Array.from(numbers, (value) => value * factor)
  throw invalid(`${quoted(heading)} is followed by ${numbers.length / 2} points. Correct the count, or the points.`)
}
