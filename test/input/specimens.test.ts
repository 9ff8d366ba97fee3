import { expect, test } from 'vitest'
import { listShapeFiles } from '../../src/files.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { file } from './named-files.ts'

/** Twelve points round (x, 0), in whole numbers. */
const flower = (petals, x = 0) =>
  Array.from({ length: 12 }, (_, i) => {
    const [angle, radius] = [(i * Math.PI) / 6, 100 + 20 * Math.cos((petals * i * Math.PI) / 6)]
    return [x + Math.round(radius * Math.cos(angle)) + 0, Math.round(radius * Math.sin(angle)) + 0]
  })
const [A, B, C] = [flower(2), flower(3), flower(4)]
const up = (points) => points.map(([x, y]) => [x, 0 - y])
const rows = (points, format = (point) => point) => points.map((point, i) => `${format(point, i)}\n`).join('')
const each = (format) => [A, B, C].map((points, n) => rows(points, (point, i) => format(point, n, i))).join('')
const KINDS = ['oak', 'oak', 'elm']

async function shapesIn(text) {
  const { files } = await listShapeFiles([file('f.txt', text)])
  const outlineOf = async (shape) => toOutline((await readShape(shape)).figure)
  const outlines = files.map((entry) => entry.shape().then(outlineOf, ({ message }) => message))
  return { files, names: files.map(({ id, label }) => `${id} ${label}`), outlines: await Promise.all(outlines) }
}

const feature = (points, n) => ({
  type: 'Feature',
  id: 7 + n,
  properties: { name: KINDS[n] },
  geometry: { type: 'Polygon', coordinates: [up(points)] },
})
const tps = (points, n) =>
  `LM=0\nCURVES=1\nPOINTS=12\n${rows(up(points), (p) => p.join(' '))}IMAGE=C:\\${KINDS[n]}_${n}.jpg\nID=${7 + n}\n`
const LABELLED = ['7 oak', '8 oak', '9 elm']
const PLAIN = ['1 f', '2 f', '3 f']

// prettier-ignore
test.each([
  ['an id and a label', `id,label,x,y\n${each((p, n) => [7 + n, KINDS[n], p])}`, LABELLED],
  ['merged cells', `Species,Specimen no.,x,y\n${each((p, n, i) => (i ? ['', '', p] : [n === 1 ? '' : KINDS[n], 7 + n, p]))}`, LABELLED],
  ['ids that start again', `class,id,x,y\n${each((p, n) => [KINDS[n], n === 1 ? 2 : 1, p])}`, ['oak-1 oak', 'oak-2 oak', 'elm-1 elm']],
  ['a column of any name', `leaf,x,y\n${each((p, n) => [`${KINDS[n]}_${n}`, p])}`, ['oak_0 oak', 'oak_1 oak', 'elm_2 elm']],
  ['no header', each((p, n, i) => [n + 1, i, p]), PLAIN],
  ['a counter that starts again', `point,x,y\n${each((p, n, i) => [i, p])}`, PLAIN],
  ['empty rows between them', [A, B, C].map((points) => rows(points)).join('\n'), PLAIN],
  ['repeated headers', [A, B, C].map((points) => `x,y\n${rows(points)}`).join(''), PLAIN],
  ['rows sorted by point', `specimen,x,y\n${rows(A, (p, i) => `1,${p}\n2,${B[i]}\n3,${C[i]}`)}`, PLAIN],
  ['rows sorted by point, under any name', `point,leaf,x,y\n${rows(A, (p, i) => `${i},1,${p}\n${i},2,${B[i]}\n${i},3,${C[i]}`)}`, PLAIN],
  ['classes by number and by name', `id,class_id,class_name,x,y\n${each((p, n) => [7 + n, n >> 1, KINDS[n], p])}`, LABELLED],
  ['axes without names', `id,species,V1,V2\n${each((p, n) => [7 + n, KINDS[n], p])}`, LABELLED],
  ['points with a score', `id,species,x,y,score\n${each((p, n) => [7 + n, KINDS[n], p, 0.5])}`, LABELLED],
  ['JSON records of points', JSON.stringify([A, B, C].flatMap((points, n) => points.map(([x, y]) => ({ id: 7 + n, label: KINDS[n], x, y })))), LABELLED],
  ['JSON shapes with places', JSON.stringify([A, B, C].map((points, n) => ({ id: 7 + n, label: KINDS[n], x: n, y: 0, points }))), LABELLED],
  ['a FeatureCollection', JSON.stringify({ type: 'FeatureCollection', features: [A, B, C].map(feature) }), LABELLED],
  ['a JSON list', JSON.stringify([A, B, C].map((points, n) => ({ id: 7 + n, label: KINDS[n], points }))), LABELLED],
  ['TPS', [A, B, C].map(tps).join(''), LABELLED],
])('three specimens are read from %s', async (_, text, expected) => {
  const { names, outlines } = await shapesIn(text)
  expect(names).toEqual(expected.map((name) => `f.txt#${name}`))
  expect(outlines).toEqual([A, B, C].map((ring) => ({ rings: [ring] })))
})

test.each([
  ['a column that names its sides', `side,x,y\n${rows(A, (p, i) => [i < 6 ? 'lower' : 'upper', p])}`],
  ['a stray empty row', `${rows(A.slice(0, 7))}\n${rows(A.slice(7))}`],
  ['sorting its point numbers as text', `point,x,y\n${A.map((p, i) => `${i + 1},${p}`).sort().join('\n')}`], // prettier-ignore
  ['numbering its landmarks anyhow', `landmark,x,y\n${rows(A, (p, i) => [(5 * i) % 12, p])}`],
  ['marking its landmarks', `landmark,z,x,y\n${rows(A, (p, i) => [+(i % 6 === 5), i % 5, p])}`],
  ['ids of points', `id,x,y\n${rows(A, (p, i) => [i, p])}`],
])('%s does not split an outline', async (_, text) => {
  expect(await shapesIn(text)).toMatchObject({ names: ['f.txt f'], outlines: [{ rings: [A] }] })
})

test('column numbers above the points and a total below are no points', async () => {
  const far = flower(2, 900).map(([x, y]) => [x, y + 500])
  for (const text of [`0,1\n${rows(far)}`, `name,x,y\n${rows(far, (p, i) => [`p${i}`, p])}Summe,10800,6000`]) {
    expect((await shapesIn(text)).outlines).toEqual([{ rings: [far] }])
  }
  const touching = A.map(([x, y]) => [x - 120, y + 1])
  expect((await shapesIn(rows(touching))).outlines).toEqual([{ rings: [touching] }])
})

test('numbered paths stay one specimen until their numbers start again', async () => {
  const text = `leaf,stroke_id,x,y\n${each((p, n) => [n === 2 ? 'b' : 'a', n === 1 ? 2 : 1, p])}`
  expect((await shapesIn(text)).outlines).toEqual([{ strokes: [A, B] }, { strokes: [C] }])
})

test('Quick, Draw! lines are strokes, and a damaged one fails alone', async () => {
  const axes = (points) => [0, 1].map((axis) => points.map((point) => point[axis]))
  const line = (id, drawing) => JSON.stringify({ word: 'sun', key_id: id, drawing })
  const { names, outlines, files } = await shapesIn(
    `${line('a', [axes(A)])}\n{"word"}\n${line('b', [axes(B.slice(0, 2))])}`,
  )
  expect(names).toEqual(['f.txt#a sun', 'f.txt#2 f', 'f.txt#b sun'])
  expect(outlines).toEqual([{ strokes: [A] }, expect.stringContaining('Line 2'), { strokes: [B.slice(0, 2)] }])
  expect(JSON.parse(new TextDecoder().decode(await files[0].bytes()))).toEqual({ strokes: [A] })
  expect(toOutline((await readShape({ strokes: [axes(A)] })).figure)).toEqual({ strokes: [A] })
})

test('a missing number fails its specimen alone', async () => {
  const { outlines } = await shapesIn(`id,x,y\n${each((p, n, i) => [n, n === 1 && i === 3 ? 'NA,1' : p])}`)
  expect(outlines).toEqual([{ rings: [A] }, expect.stringContaining('Line 17'), { rings: [C] }])
})

test('TPS curves that meet are a ring, others are strokes, and a scale gives a unit', async () => {
  const curve = (points) => `POINTS=${points.length}\n${rows(up(points), (p) => p.join(' '))}`
  const [first, second] = [A.slice(0, 6), A.slice(6)]
  const { files, outlines } = await shapesIn(
    `LM=0\nCURVES=2\n${curve(first)}${curve(second.toReversed())}SCALE=1\nLM=0\nCURVES=1\n${curve(first)}`,
  )
  expect(outlines).toEqual([{ rings: [A] }, { strokes: [first] }])
  expect(files.map(({ unit }) => unit)).toEqual(['TPS units', undefined])
})

test('an island that is cut at the 180th meridian is put together again', async () => {
  const half = (from, to) => [[[from, 0], [to, 0], [to, 1], [from, 1]]] // prettier-ignore
  const { outlines } = await shapesIn(
    JSON.stringify({ type: 'MultiPolygon', coordinates: [half(178, 180), half(-180, -179)] }),
  )
  expect(new Set(outlines[0].rings.flat().map(([x]) => x))).toEqual(new Set([178, 180, 181]))
})

const pairs = (...values) => values.join(' \r\n')
const line = (x1, y1, x2, y2, ...more) => pairs(0, 'LINE', 10, x1, 20, y1, 11, x2, 21, y2, ...more)
const section = (name, ...content) => pairs(0, 'SECTION', 2, name, ...content, 0, 'ENDSEC')
const dxf = (entities, ...sections) => pairs(999, 'A comment', ...sections, section('ENTITIES', ...entities), 0, 'EOF')

test('a DXF’s loose lines and arcs are joined, with y up, and without its centre lines', async () => {
  const arc = pairs(0, 'ARC', 10, 10, 20, 5, 40, 5, 50, 270, 51, 90)
  const hole = pairs(0, 'CIRCLE', 10, 3, 20, 3, 40, 1)
  const sides = [line(0, 0, 10, 0), line(0, 10, 10, 10.0001), line(0, 0, 0, 10), line(0, 10, 0, 0)]
  const header = section('HEADER', 9, '$INSUNITS', 70, 4)
  const { files, outlines } = await shapesIn(dxf([hole, ...sides, arc, line(-9, 5, 30, 5, 6, 'CENTER')], header))
  const span = (ring, axis) => [Math.min, Math.max].map((end) => Math.round(end(...ring.map((p) => p[axis]))) + 0)
  expect(outlines[0].rings.map((ring) => [...span(ring, 0), ...span(ring, 1)])).toEqual([
    [2, 4, -4, -2],
    [0, 15, -10, 0],
  ])
  expect(files[0].unit).toBe('mm')
})

test.each([
  ['holds itself', [0, 'INSERT', 2, 'b'], /over 4000000 points/],
  ['is repeated past the limit', [line(0, 0, 1, 1)], /over 4000000 points/],
  ['needs one that is missing', [0, 'INSERT', 2, 'c'], /"c" is missing/],
])('a DXF whose block %s is refused', async (_, content, message) => {
  const blocks = section('BLOCKS', 0, 'BLOCK', 2, 'b', 10, 0, 20, 0, ...content, 0, 'ENDBLK')
  const { outlines } = await shapesIn(dxf([0, 'INSERT', 2, 'b', 70, 30000, 71, 30000], blocks))
  expect(outlines).toEqual([expect.stringMatching(message)])
})
