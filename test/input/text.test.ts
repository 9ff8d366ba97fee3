import { expect, test } from 'vitest'
import { ShapevoteError } from '../../src/errors.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { fuzz, FUZZ_SEED, rounds } from '../fuzz.ts'
import { bytesOf, inFlag, mutations, paint, toPnm } from './fixtures.ts'

const POINTS = [
  [1.5, 2],
  [1200.25, -4],
  [30, 50.5],
  [-7, 8],
]
const read = async (text) => toOutline((await readShape(typeof text === 'string' ? bytesOf(text) : text)).figure)
const lines = (format, end = '\n') => POINTS.map(([x, y], i) => format(x, y, i) + end).join('')
const comma = (value) => String(value).replace('.', ',')

const FORMS = {
  'bare CSV': lines((x, y) => `${x},${y}`),
  'a mark, CRLF and empty rows': `\ufeffx,y\r\n${lines((x, y) => `${x},${y}\r\n,`, '\r\n')}`,
  'a title, and y before x': `Leaf 12, 2024\n\nY (mm),X (mm)\n${lines((x, y) => `${y},${x}`)}`,
  'a title with numbers and no header': `Leaf 12 of 40\n${lines((x, y) => `${x} ${y}`)}`,
  'a row of units': `x,y\nmm,mm\n${lines((x, y) => `${x}, ${y}`)}`,
  'semicolons and decimal commas': lines((x, y) => `${comma(x)};${comma(y)}`),
  'spaces and decimal commas': lines((x, y) => `${comma(x)} ${comma(y)}`),
  'quoted decimal commas': lines((x, y) => `"${comma(x)}","${comma(y)}"`),
  'grouped thousands': lines((x, y) => `${x.toLocaleString('de')};${comma(y)}`),
  'aligned columns and comments': `# outline\n${lines((x, y) => `  ${x.toExponential()} \t ${y}`)}`,
  'an index and no header': lines((x, y, i) => `${i},${x},${y}`),
  'a constant z': lines((x, y) => `${x}\t${y}\t0`),
  ImageJ: ` \tArea\tX\tY\n${lines((x, y, i) => `${i + 1}\t0\t${x}\t${y}`)}`,
  "R's write.csv": `"","V1","V2"\n${lines((x, y, i) => `"${i + 1}",${x},${y}`)}`,
  "R's write.csv, twice": `"","X","x","y"\n${lines((x, y, i) => `"${i + 1}",${i + 1},${x},${y}`)}`,
  "R's write.table": `"x" "y"\n${lines((x, y, i) => `"${i + 1}" ${x} ${y}`)}`,
  "R's print": `  [,1] [,2]\n${lines((x, y, i) => `[${i + 1},] ${x} ${y}`)}`,
  pandas: `,0,1\n${lines((x, y, i) => `${i},${x},${y}`)}`,
  "Excel's Unicode text": Buffer.from(`\ufeffx\ty\r\n${lines((x, y) => `${x}\t${y}`, '\r\n')}`, 'utf16le'),
  'a counter, and a constant specimen': `id,point,x,y\n${lines((x, y, i) => `7,${i},${x},${y}`)}`,
  'many columns of words': `a,b,c,d,e,f,x,y\n${lines((x, y) => `oak,old,wet,tall,north,May,${x},${y}`)}`,
  'a summary below': `name,x,y\n${lines((x, y, i) => `p${i},${x},${y}`)}Mean,306,14\nSD,596,24`,
  'latitude, which points up': `lat,lon\n${lines((x, y) => `${-y},${x}`)}`,
  'words run together': `GPSLatitude,decimalLongitude\n${lines((x, y) => `${-y},${x}`)}`,
  'a capital for a space': `PosY,PosX\n${lines((x, y) => `${y},${x}`)}`,
  'no space at all': `ycoord,xcoord\n${lines((x, y) => `${y},${x}`)}`,
  'rows and columns': `row,col\n${lines((x, y) => `${y},${x}`)}`,
  'two units': `x_px,y_px,x_mm,y_mm\n${lines((x, y) => `${x},${y},${2 * x},${2 * y}`)}`,
  "NumPy's header": `# A leaf\n# y x\n${lines((x, y) => `${y} ${x}`)}`,
  'a comment on the axes': `# in x and y\n${lines((x, y) => `${x} ${y}`)}`,
  'JSON of latitudes': JSON.stringify(POINTS.map(([x, y]) => ({ lat: -y, lng: x }))),
  'JSON of index, x and y': JSON.stringify(POINTS.map((point, i) => [i + 1, ...point])),
  'JSON of x, y and time': JSON.stringify(POINTS.map((point, i) => [...point, 16 * i])),
  'JSON of objects': JSON.stringify(POINTS.map(([x, y]) => ({ x, y }))),
  TPS: `LM=1\n0 0\nOUTLINES=1\nPOINTS=4\n${lines((x, y) => `${comma(4 * x)} ${-4 * y}`, '\r\n')}SCALE=0,25`,
  JSON: JSON.stringify({ points: POINTS }),
  'a JSON list': JSON.stringify(POINTS),
  'GeoJSON, whose y points up': JSON.stringify({ type: 'Polygon', coordinates: [POINTS.map(([x, y]) => [x, -y, 9])] }),
}

test.each(Object.entries(FORMS))('the same points are read from %s', async (_, text) => {
  expect(await read(text)).toEqual({ rings: [POINTS] })
})

test.each([',', '\t', ' '])('three decimals beside small whole numbers are decimals, between %j', async (delimiter) => {
  const points = [[1.125, 2], [30, 4], [5, 9.375]] // prettier-ignore
  expect(await read(points.map((point) => point.join(delimiter)).join('\n'))).toEqual({ rings: [points] })
})

test('a path’s number holds until the next', async () => {
  const { strokes } = await read('stroke,x,y\n1,0,0\n,5,1\n2,7,7\n,8,2\n,9,9')
  expect(strokes.map((stroke) => stroke.flat().join())).toEqual(['0,0,5,1', '7,7,8,2,9,9'])
})

test('a label is read from JSON and from a GeoJSON feature, whose polygons are objects', async () => {
  expect((await readShape(bytesOf(JSON.stringify({ label: 'é', strokes: [POINTS] })))).label).toBe('é')
  const square = (x) => [
    [
      [x, 0],
      [x + 1, 0],
      [x + 1, 1],
      [x, 1],
    ],
  ]
  const geometry = { type: 'MultiPolygon', coordinates: [square(5), square(0)] }
  const features = [{ type: 'Feature', properties: { label: 'isles' }, geometry }]
  const found = await readShape(bytesOf(JSON.stringify({ type: 'FeatureCollection', features })))
  expect(found.label).toBe('isles')
  expect(found.objects().map(({ paths }) => paths[0][0])).toEqual([0, 5])
})

test.each([
  ['x,y\nNA,2\n3,4\n5,9\n1,7', 'invalid-shape', /Line 2 .*NA/],
  ['NaN,2\n3,4\n5,9\n1,7', 'invalid-shape', /Line 1/],
  ['x,y\n#DIV/0!,2\n3,4\n5,9\n1,7', 'invalid-shape', /Line 2/],
  ['1,2\n3,4\n5,9\n1,7\n4', 'invalid-shape', /Line 5/],
  ['1,2\n3,1e999\n5,9', 'invalid-shape', /finite/],
  ['5 2 7\n3 4 1\n5 9 2', 'ambiguous-file', /"x" and "y"/],
  ['1,7\n2,4\n3,9\n4,1\n5,2', 'ambiguous-file', /"x" and "y"/],
  ['1,5;2\n3.5;4\n5;9', 'ambiguous-file', /decimal marks/],
  ['1,200\t2\n300\t4\n5\t900', 'ambiguous-file', /thousands/],
  ['x;y\n1.200;20\n30;40\n5;90', 'ambiguous-file', /Line 2.*thousands/],
  ['1.200\t2\n300\t4\n5\t900', 'ambiguous-file', /Line 1.*thousands/],
  ['{"points": [[1, 2],]}', 'unreadable-file', /JSON/],
  ['// oak\r\n{"points": [[1, 2]]}', 'unreadable-file', /JSON.*'\/'/],
  ['{"points": [["1", 2]]}', 'invalid-shape', /\["1", 2\]/],
  ['x1,y1,x2,y2\n1,2,3,4\n5,9,7,1\n2,8,0,3', 'ambiguous-file', /several pairs/],
  ['oak_x,oak_y,elm_x,elm_y\n1,2,3,4\n5,9,7,1\n2,8,0,3', 'ambiguous-file', /several pairs/],
  ['file,object,x,y,error\na,1,1,2,\na,2,3,7,\na,3,9,4,', 'unsupported-format', /or results/],
  ['Finds\n1998 3\n1999 8\n2000 2\n2001 5', 'ambiguous-file', /"x" and "y"/],
  ['image,width,height\na,1,2\nb,3,7\nc,9,4', 'unsupported-format', /table of labels/],
  ['id,x,y\n1,0,0\n1,4,0\n1,0,3\n2,0,0\n2,5,0\n2,1,6', 'ambiguous-file', /2 specimens.*Batch/],
  ['LM=0\nCURVES=1\nPOINTS=4\n0 0\n4 0\n0 3', 'invalid-shape', /Line 3.*3 points/],
  ['LM=4\n0 0\n4 4\n4 0\n0 4', 'invalid-shape', /only landmarks/],
  ['{"name": "package"}', 'unsupported-format', /no shape/],
])('%j is refused, with its cause', async (text, code, message) => {
  await expect(read(text)).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
})

test.each(['1,2\n', '1,2,3,4,'])('too many of %j are refused before they are parsed', async (cells) => {
  await expect(read(cells.repeat(4_100_000))).rejects.toMatchObject({ code: 'too-large' })
})

test.each(['[1,2],', '1,2,3,4,'])('JSON with too many of %j is refused before it is parsed', async (cells) => {
  // It is not even valid.
  await expect(read(`{"points":[${cells.repeat(5_100_000)}`)).rejects.toMatchObject({ code: 'too-large' })
})

test('a million points are read', async () => {
  const text = Array.from({ length: 1e6 }, (_, i) => `${(i * 7) % 1000},${i % 999}`).join('\n')
  expect((await readShape(bytesOf(text))).figure.paths[0]).toHaveLength(2e6)
})

const small = paint((x, y) => (inFlag(10 * x, 10 * y) ? 0 : 255), 16, 12)
const FILES = [
  ...Object.entries(FORMS),
  ...[1, 2, 3, 4, 5, 6].map((kind) => [`P${kind}`, toPnm(small, kind)]),
  ['specimens', `id,label,x,y\n${lines((x, y) => `1,a,${x},${y}`)}\n${lines((x, y) => `1,b,${x},${y}`)}`],
  ['TPS curves', `LM=0\nCURVES=2\n${`POINTS=4\n${lines((x, y) => `${x} ${y}`)}`.repeat(2)}ID=1`],
  ['Quick, Draw!', '{"word":"a","drawing":[[[1,5,9],[2,8,3]],[[4,4],[0,7]]]}'],
  [
    'DXF',
    '0 SECTION 2 ENTITIES 0 ARC 10 1 20 5 40 5 50 0 51 90 0 LWPOLYLINE 70 1 10 0 20 0 42 1 10 4 20 1 0 ENDSEC 0 EOF'.replaceAll(
      ' ',
      '\n',
    ),
  ],
  ['SVG', '<svg width="9mm" height="9" viewBox="0 0 900 9"><path d="M1 1H800V8z"/></svg>'],
]
for (const [name, file] of FILES)
  fuzz(`damaged ${name} gives finite points or an error of our own`, async () => {
    for (const bytes of mutations(typeof file === 'string' ? bytesOf(file) : file, rounds(150), FUZZ_SEED)) {
      const outcome = await readShape(bytes).catch((error) => error)
      if (outcome instanceof Error)
        expect(outcome, new TextDecoder().decode(bytes) + outcome.stack).toBeInstanceOf(ShapevoteError)
      else expect(outcome.figure.paths.every((path) => path.length > 0 && path.every(Number.isFinite))).toBe(true)
    }
  })
