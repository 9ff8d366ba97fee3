import { zipSync } from 'fflate'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { listShapeFiles, outlineToCsv, outlineToSvg, resultsToCsv, resultsToJson } from '../../src/files.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { fuzz, FUZZ_SEED, rounds } from '../fuzz.ts'
import { bytesOf, FLAG, flagError, flagPixels, middleOf, mutations, toBmp } from './fixtures.ts'
import { COLUMNS, file, folder } from './named-files.ts'

const NOTE = bytesOf('Picked on 3 May 2021.\nag1.tif, ag\n')
const labels = async (...inputs) =>
  (await listShapeFiles(inputs)).files.map(({ id, fallbackLabel }) => `${id} = ${fallbackLabel}`)

test('ids are paths below the shared folder; labels are subfolders, names or the folder', async () => {
  const names = ['apple-12.gif', 'apple-2.gif', 'oak/young/1.png', '7.png', 'sea_snake (3).png', 'device0-1.gif']
  expect(await labels(folder('/data/set', names))).toEqual([
    '7.png = set',
    'apple-2.gif = apple',
    'apple-12.gif = apple',
    'device0-1.gif = device0',
    'oak/young/1.png = oak',
    'sea_snake (3).png = sea_snake',
  ])
  expect(await labels(folder('/d', { 'oak/a.png': COLUMNS }))).toEqual(['oak/a.png = oak'])
  expect(await labels(file('/d/oak/a.png'), file('/d/elm/a.png'))).toEqual(['oak/a.png = oak', 'elm/a.png = elm'])
  expect(await labels(file('a.png'), file('a.png'))).toEqual(['a.png = a', 'a.png (2) = a'])
})

test('clutter in a folder is skipped, but never a file given by name', async () => {
  const clutter = { '.DS_Store': NOTE, '.git/a.png': NOTE, 'notes.txt': NOTE, 'Thumbs.db': NOTE }
  const shapes = { 'broken.png': NOTE, 'outline.txt': COLUMNS, scan: toBmp(flagPixels()) }
  const { files, skipped } = await listShapeFiles([folder('/.d', { ...clutter, ...shapes }), file('/.d/read.me', NOTE)])
  expect(skipped).toEqual(Object.keys(clutter).map((name) => `/.d/${name}`))
  expect(files.map(({ id }) => id)).toEqual([...Object.keys(shapes), 'read.me'])
})

test('a skipped picture or drawing is named with its reason, and a note is not', async () => {
  const contents = { 'plan.pdf': '%PDF-1.4 plan', 'part.dwg': 'AC1027\0\0', 'read.me': NOTE, 'a.csv': COLUMNS }
  const { skipped, reasons } = await listShapeFiles([folder('d', contents)])
  expect(skipped).toHaveLength(3)
  expect(Object.fromEntries(reasons)).toEqual({
    'd/part.dwg': expect.stringContaining('Save it as'),
    'd/plan.pdf': expect.stringContaining('PDF'),
  })
})

test('a zipped folder reads as the folder does', async () => {
  const zip = zipSync({
    'set/oak/1.csv': COLUMNS,
    'set/élm/1.csv': COLUMNS,
    '__MACOSX/set/._1.csv': NOTE,
    'set/a.txt': NOTE,
    LICENSE: NOTE,
  })
  const { files, skipped } = await listShapeFiles([file('/d/set.zip', zip)])
  expect(files.map(({ id, fallbackLabel }) => [id, fallbackLabel])).toEqual([
    ['élm/1.csv', 'élm'],
    ['oak/1.csv', 'oak'],
  ])
  expect(await files[0].bytes()).toEqual(COLUMNS)
  expect(skipped).toHaveLength(3)
})

// Neither sets the flag that says UTF-8, and macOS writes the accent as a character of its own.
test.each([
  ['Windows', Buffer.from('\x82lm tree', 'latin1'), [expect.stringContaining('garbled')]],
  ['macOS', Buffer.from('e\u0301lm tree'), []],
])('a zip made by %s keeps its accents', async (_, name, expected) => {
  const standIn = 'x'.repeat(name.length)
  const zip = Buffer.from(zipSync({ [`${standIn}/1.csv`]: COLUMNS, 'oak/1.csv': COLUMNS }))
  for (let at; (at = zip.indexOf(standIn)) >= 0;) name.copy(zip, at)
  const { files, warnings } = await listShapeFiles([file('set.zip', zip)])
  expect(warnings).toEqual(expected)
  expect(files.map(({ fallbackLabel }) => fallbackLabel)).toEqual(['élm tree', 'oak'])
})

test('a file without a name is listed all the same', async () => {
  expect(await labels(file('set.zip', zipSync({ '..': COLUMNS })))).toEqual(['unnamed = unnamed'])
  expect(await labels(file(''))).toEqual(['unnamed = unnamed'])
})

function zipStating(size) {
  const zip = Buffer.from(zipSync({ 'a.png': new Uint8Array(1e6) }))
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}

test('a bad zip fails alone, and one that understates its size stops at that size', async () => {
  const inputs = [
    file('huge.zip', zipStating(3e9)),
    file('cut.zip', zipStating(1).subarray(0, 99)),
    file('sly.zip', zipStating(10)),
  ]
  const { files, failed } = await listShapeFiles(inputs)
  expect(failed.map(({ path, error }) => [path, error.code])).toEqual([
    ['huge.zip', 'too-large'],
    ['cut.zip', 'unreadable-file'],
  ])
  await expect(files[0].bytes()).rejects.toMatchObject({ code: 'unreadable-file' })
})

test('a zip of too many entries is refused at its first, and a changed byte is found', async () => {
  const zip = Buffer.from(zipSync({ 'a.png': [COLUMNS, { level: 0 }] }))
  const end = zip.subarray(-22)
  const end64 = Buffer.alloc(76)
  end64.write('PK\x06\x06')
  end64.write('PK\x06\x07', 56)
  const fields = { 4: 44, 24: 510_000, 32: 510_000, 40: end.readUInt32LE(12), 48: end.readUInt32LE(16) }
  for (const [at, value] of Object.entries({ ...fields, 64: zip.length - 22, 72: 1 })) end64.writeUInt32LE(value, +at)
  const many = Buffer.concat([zip.subarray(0, -22), end64, Buffer.from(end).fill(255, 8, 12)])
  zip[zip.indexOf(COLUMNS)] ^= 1
  const { files, failed } = await listShapeFiles([file('many.zip', many), file('changed.zip', zip)])
  expect(failed).toMatchObject([{ error: { code: 'too-large', message: expect.stringContaining('510000') } }])
  await expect(files[0].shape()).rejects.toMatchObject({ code: 'unreadable-file' })
})

test('text stays text in the CSV, and numbers stay numbers', () => {
  const pose = { angle: -30, scale: 1.5, mirrored: false }
  const rows = [
    {
      file: 'a,"b".png',
      label: '=1+1',
      confidence: 0.5,
      matches: [{ id: '@x', label: '=1+1', score: 0.912345, pose }],
    },
    { file: 'c.png', error: { code: 'blank-picture', message: 'Blank.' } },
  ]
  const csv = resultsToCsv(rows)
  expect(csv[0]).toBe('\ufeff')
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { file: 'a,"b".png', label: "'=1+1", match: "'@x", score: '0.9123', angle: '-30', error: '' },
    { file: 'c.png', label: '', error: 'Blank.' },
  ])
  expect(JSON.parse(resultsToJson(rows))).toEqual(rows)
})

test('the CSV says how far each label can be trusted, and names the nearest where there is none', () => {
  const matches = [{ id: 'a', label: 'oak', score: 0.5, pose: null }]
  const rows = [
    { label: 'oak', confidence: 0.9 },
    { label: 'oak', confidence: 0.6 },
    { label: null, confidence: 0.3 },
    { label: null, confidence: 0.3, corrected: 'oak' },
    { label: 'oak', confidence: 0.9, corrected: 'elm' },
  ].map((row) => ({ file: 'a.png', matches, ...row }))
  const { data } = Papa.parse(resultsToCsv(rows), { header: true, skipEmptyLines: true })
  expect(data.map((row) => `${row.label} ${row.status} ${row.nearest_label}`)).toEqual([
    'oak confident oak',
    'oak doubtful oak',
    ' unknown oak',
    'oak confirmed oak',
    'elm corrected oak',
  ])
})

test('exported outlines read back in', async () => {
  const hole = [
    [40, 30],
    [60, 40],
    [40, 50],
  ]
  for (const outline of [{ rings: [FLAG] }, { rings: [FLAG, hole] }, { strokes: [FLAG, hole] }]) {
    expect(toOutline((await readShape(bytesOf(outlineToCsv(outline)))).figure)).toEqual(outline)
  }
  expect(flagError((await readShape(bytesOf(outlineToSvg({ rings: [FLAG] })))).figure)).toBeLessThan(0.01)
  const { figure } = await readShape(bytesOf(outlineToSvg({ strokes: [FLAG] })))
  expect([figure.kind, ...middleOf(figure)]).toEqual(['strokes', 80, 60])
})

test('an exported SVG keeps more strokes than a match does', () => {
  const strokes = Array.from({ length: 600 }, (_, i) => [[i, 0], [i, 300]]) // prettier-ignore
  expect(outlineToSvg({ strokes }).match(/M/g)).toHaveLength(600)
})

fuzz('a damaged zip gives its files, or errors of our own', async () => {
  const zip = zipSync(
    { 'oak/1.csv': COLUMNS, 'elm/1.csv': [COLUMNS, { level: 0 }], 'note.txt': NOTE },
    { mtime: '2020' },
  )
  const codes = new Set()
  for (const bytes of mutations(zip, rounds(200), FUZZ_SEED)) {
    const { files, failed } = await listShapeFiles([file('/leaves.zip', bytes)])
    for (const { error } of failed) codes.add(error.code)
    for (const entry of files) await entry.bytes().catch((error) => codes.add(error.code ?? 'internal'))
  }
  expect(codes).toContain('unreadable-file')
  expect(codes).not.toContain('internal')
})
