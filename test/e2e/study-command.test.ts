import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { box, ellipse, regular, sheet, star } from '../study/drawn.ts'
import { installPackage, writeFiles } from './installed.ts'

let folder, command

const shapevote = (line) =>
  spawnSync(process.execPath, [command, ...line.split(' ')], { cwd: folder, encoding: 'utf8', timeout: 120_000 })
const linesOf = (line) =>
  shapevote(`${line} --json`)
    .stdout.trim()
    .split('\n')
    .map((each) => JSON.parse(each))
const read = (path) => readFileSync(join(folder, path), 'utf8')
const scan = (...shapes) =>
  sharp(
    sheet(
      200 * shapes.length,
      200,
      shapes.map((points, i) => [points, 20, [100 + 200 * i, 100]]),
    ),
  )

beforeAll(async () => {
  ;({ folder, command } = installPackage())
  const kinds = (n) => [star(5, 70, 26 + n), ellipse(80, 30 + 3 * n)]
  for (const n of [0, 1, 2, 3])
    writeFiles(folder, {
      [`scans/${n}.png`]: await scan(...kinds(2 * n))
        .png()
        .toBuffer(),
    })
  writeFiles(folder, {
    'seen/fine.png': await scan(box(100, 40)).withDensity(254).png().toBuffer(),
    'seen/<b>cut.png': await scan(box(230, 40)).png().toBuffer(),
    'seen/torn.png': 'x',
    'own.tps': 'LM=0\nOUTLINES=1\nPOINTS=4\n0 0\n40 0\n40 20\n0 20\nID=a\nSCALE=0.5\n',
    'nuts/M6.png': await scan(regular(6, 58)).png().toBuffer(),
    'nuts/M8.png': await scan(regular(6, 75)).png().toBuffer(),
    'far.png': await scan(regular(6, 37)).png().toBuffer(),
  })
})
afterAll(() => rmSync(folder, { recursive: true }))

test('measure takes its scale from the user or the file, and only offers a stated resolution', () => {
  expect(shapevote('measure seen/fine.png')).toMatchObject({
    stdout: expect.stringMatching(/ px/),
    stderr: expect.stringMatching(/254 dpi.*--per-mm 10\./),
  })
  expect(linesOf('measure seen/fine.png own.tps --per-mm 10')).toMatchObject([
    { file: 'seen/fine.png', area: expect.closeTo(40, 1), width: expect.closeTo(4, 1), unit: 'mm' },
    { file: 'own.tps', area: 200, perimeter: 60, unit: 'TPS units' },
  ])
})

test('overlays draw the outline on the picture, and the contact sheet lists failures, then doubts', async () => {
  expect(shapevote('measure seen --overlay out').status).toBe(1)
  expect(readdirSync(join(folder, 'out')).sort()).toEqual([
    'contact-sheet.html',
    'seen_b_cut.png.overlay.png',
    'seen_fine.png.overlay.png',
  ])
  const html = read('out/contact-sheet.html')
  expect([...html.matchAll(/<strong>(.*?)</g)].map(([, name]) => name)).toEqual([
    'seen/torn.png',
    'seen/&#60;b&#62;cut.png',
    'seen/fine.png',
  ])
  expect(html).not.toMatch(/src="(?!data:)/)
  const { data, info } = await sharp(join(folder, 'out/seen_fine.png.overlay.png'))
    .raw()
    .toBuffer({ resolveWithObject: true })
  // Down from the oblong's centre: its black, the line along its edge, and the paper.
  const colourAt = (down) => {
    const at = 3 * (Math.round(((100 + down) * info.height) / 200) * info.width + info.width / 2)
    return [...data.subarray(at, at + 3)]
  }
  expect([0, 20 / Math.cos(Math.PI / 9), 40].map(colourAt)).toEqual([
    [0, 0, 0],
    [0x18, 0xc8, 0xff],
    [255, 255, 255],
  ])
})

test('group sorts the objects of scans, under the ids that measure gives, and writes what R and the library need', () => {
  const rows = linesOf('group scans --objects')
  expect(rows.map(({ group }) => group)).toEqual([1, 2, 1, 2, 1, 2, 1, 2])
  expect(rows.map(({ id }) => id)).toEqual(linesOf('measure scans --objects').map(({ id }) => id))
  expect(shapevote('group scans --objects -o sorted.shapevote').status).toBe(0)
  expect(linesOf('group sorted.shapevote --groups 1')).toMatchObject(
    rows.map(({ group }) => ({ label: `group ${group}`, group: 1 })),
  )
  for (const [rest, lines] of [
    ['--export outlines --points 10 -o out.csv', 81],
    ['--export distances -o matrix.csv', 9],
    ['--points 10 -o out.tps', 8 * 14],
  ]) {
    // Its own earlier results may be replaced.
    for (const _ of [1, 2]) expect(shapevote(`group sorted.shapevote ${rest}`).status).toBe(0)
    expect(read(rest.split(' ').at(-1)).trim().split('\n')).toHaveLength(lines)
  }
  expect(linesOf('measure out.csv')).toHaveLength(8)
})

test('group replaces neither specimens nor a library', () => {
  shapevote('build nuts --labels whole-name -o kept.shapevote')
  for (const name of ['own.tps', 'kept.shapevote']) {
    const before = read(name)
    expect(shapevote(`group scans -o ${name}`).stderr).toMatch(/Choose another name/)
    expect(read(name)).toBe(before)
  }
})

test('with a scale, size tells an M8 from an M6, and a size between is unknown', () => {
  shapevote('build nuts --labels whole-name --per-mm 10 -o nuts.shapevote')
  const labelAt = (perMm) => linesOf(`match far.png -l nuts.shapevote --size --per-mm ${perMm}`)[0].label
  expect([5, 6.4, 5.6].map(labelAt)).toEqual(['M8', 'M6', null])
})
