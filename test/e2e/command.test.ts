import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { classes, star } from '../engine/shapes.ts'
import { installPackage, writeFiles } from './installed.ts'

let folder, command, home, manifest

const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: 120_000 })
const shapevote = (line) => node(command, ...line.split(' '))
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

function pictureOf(...shapes) {
  const polygons = shapes.map(
    ({ points }, i) => `<polygon transform="translate(${150 + 300 * i} 150)" points="${points}"/>`,
  )
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${300 * shapes.length}" height="300">${polygons.join('')}</svg>`
  return sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer()
}

beforeAll(async () => {
  ;({ folder, command, home, manifest } = installPackage())
  writeFiles(folder, {
    ...Object.fromEntries(
      classes().map(({ id, label, shape }) => [`known/${label}/${id}.json`, JSON.stringify(shape)]),
    ),
    'known/.DS_Store': 'x',
    'new/a.png': await pictureOf(star(5, 0.45)),
    'new/b.png': 'not a picture',
    'new/c.json': JSON.stringify(star(3, 1)),
    'two.png': await pictureOf(star(9, 0.7), star(3, 1)),
  })
  symlinkSync('..', join(folder, 'known/star/loop'))
  expect(shapevote('build known -o known/known.shapevote')).toMatchObject({ status: 0 })
})
afterAll(() => rmSync(folder, { recursive: true }))

const KNOWN = '-l known/known.shapevote'

test('everything that the package exports is in it, and importing it does nothing', () => {
  const entries = Object.entries(manifest.exports).filter(([, target]) => target.types)
  expect(
    entries.flatMap(([, target]) => Object.values(target)).filter((path) => !existsSync(join(home, path))),
  ).toEqual([])
  const imports = entries.map(([name]) => `import 'shapevote${name.slice(1)}'`).join('\n')
  expect(node('--input-type=module', '-e', imports)).toMatchObject({ status: 0, stdout: '', stderr: '' })
})

test('a script uses the API and the starter library, and exits by itself though helpers are idle', () => {
  const script = `
    import { readFileSync } from 'node:fs'
    import { createMatcher } from 'shapevote'
    const library = readFileSync(new URL(import.meta.resolve('shapevote/libraries/starter.shapevote')))
    const matcher = await createMatcher({ library, threads: 2, backend: 'cpu' })
    let helpers = 0
    process.on('worker', () => helpers++)
    const results = await matcher.matchMany(Array(600).fill(readFileSync('new/a.png')))
    console.log([...new Set(results.map(({ matches }) => matches[0].label))].join(), helpers)`
  expect(node('--input-type=module', '-e', script)).toMatchObject({ status: 0, stdout: 'star 1\n' })
})

test('the types check in a strict project without Node’s or WebGPU’s own', () => {
  const imports = ['inspect', 'evaluate', 'files', 'element'].map(
    (name) => `export * as ${name} from 'shapevote/${name}'`,
  )
  const code = `import { createMatcher } from 'shapevote'
    // @ts-expect-error: no such back end
    await createMatcher({ backend: 'tpu' })`
  writeFiles(folder, { 'typed.ts': [...imports, code].join('\n') })
  const tsc = join(process.cwd(), 'node_modules/typescript/bin/tsc')
  expect(node(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts')).toMatchObject({ status: 0, stdout: '' })
})

test('match prints a line an input, in order, and bad files stop nothing', () => {
  const run = shapevote(`match new missing.png ./two.png ${KNOWN} -k 2 --json`)
  expect(linesOf(run)).toMatchObject([
    { file: 'new/a.png', label: 'star', matches: [{ id: 'star/star-0.json' }, {}] },
    { file: 'new/b.png', error: { code: expect.any(String) } },
    { file: 'new/c.json', label: 'triangle' },
    { file: 'missing.png', error: { code: 'unreadable-file' } },
    { file: './two.png' },
  ])
  expect(run.status).toBe(1)
})

test('match prints a table or a spreadsheet, object by object, and defaults to the starter library', () => {
  expect(shapevote('match new/a.png')).toMatchObject({ status: 0, stdout: expect.stringMatching(/a\.png .*star/) })
  const { stdout } = shapevote(`match two.png ${KNOWN} --objects --csv`)
  expect(stdout.match(/^two\.png,\d,\w+/gm)).toEqual(['two.png,1,gear', 'two.png,2,triangle'])
})

test('evaluate measures a folder or a library', () => {
  const measures = { shapes: 12, bullseye: 1, leaveOneOut: 1, confusions: [] }
  expect(linesOf(shapevote('evaluate known --json'))).toMatchObject([measures])
  expect(shapevote(`evaluate ${KNOWN}`).stdout).toMatch(/Leave one out +100\.0 %/)
})

test('build harms no file when it fails', () => {
  const before = ['known/known.shapevote', 'two.png'].map((path) => readFileSync(join(folder, path)))
  expect(shapevote('build new/b.png -o known/known.shapevote').status).toBe(1)
  expect(shapevote('build -o two.png new/a.png').status).toBe(2)
  expect(['known/known.shapevote', 'two.png'].map((path) => readFileSync(join(folder, path)))).toEqual(before)
  expect(shapevote('build new -o out/partial.bin').status).toBe(1)
  expect(shapevote('build new/a.png -o out/partial.bin').status).toBe(0)
  expect(readdirSync(join(folder, 'out'))).toEqual(['partial.bin'])
})

const bytesAt = (path) => readFileSync(join(folder, path))

test('build keeps the libraries among its inputs, and adds nothing twice', () => {
  writeFiles(folder, {
    'grow.shapevote': bytesAt('known/known.shapevote'),
    'more/star/star-0.json': JSON.stringify(star(6, 0.5)),
    'more/sun/IMG_1.json': JSON.stringify(star(12, 0.8)),
  })
  const grow = (inputs) => linesOf(shapevote(`build ${inputs} -o grow.shapevote --json`))
  expect(grow('more grow.shapevote')).toMatchObject([{ shapes: 14, kept: 12, counts: { star: 5, sun: 1 } }])
  expect(grow('grow.shapevote known/known.shapevote more')).toMatchObject([{ shapes: 14, repeats: 14 }])
})

test.each([
  'build new/c.json typo -o kept.shapevote',
  'build new/c.json typo.shapevote -o kept.shapevote',
  'build new/c.json cut.bin -o kept.shapevote',
  'build new/c.json garbled.shapevote -o kept.shapevote',
  'match new/c.json typo -o kept.csv',
  'match new/b.png -o kept.csv',
  'match new/a.png -o new/c.json',
])('"%s" fails, and leaves its output as it was', (line) => {
  const library = bytesAt('known/known.shapevote')
  const damaged = { 'cut.bin': library.subarray(0, 99), 'garbled.shapevote': library.subarray(1) }
  writeFiles(folder, { 'kept.shapevote': library, 'kept.csv': 'earlier', ...damaged })
  const output = line.split(' ').at(-1)
  const before = bytesAt(output)
  expect(shapevote(line).status).toBeGreaterThan(0)
  expect(bytesAt(output)).toEqual(before)
})

test('build prints its labels, warns of merged ones, and takes objects', () => {
  writeFiles(folder, { 'keys/T8.json': JSON.stringify(star(6, 0.7)), 'keys/T20.png': bytesAt('two.png') })
  expect(shapevote('build keys -o keys.shapevote')).toMatchObject({
    stdout: expect.stringMatching(/^T +2 /m),
    stderr: expect.stringMatching(/T8, T20[^]*--labels/),
  })
  const [{ counts }] = linesOf(shapevote('build keys -o keys.shapevote --labels whole-name --objects --json'))
  expect(counts).toEqual({ T8: 1, T20: 2 })
})

test('match takes corrections', () => {
  const labelAt = (place) => linesOf(shapevote(`match two.png ${KNOWN} --at ${place} --json`))[0].label
  expect([labelAt('150,150'), labelAt('450,150')]).toEqual(['gear', 'triangle'])
})

test('--size tells sizes apart, by --per-mm or by a file’s own scale', () => {
  const scaled = (factor) => star(5, 0.45).points.map(([x, y]) => [factor * x, factor * y])
  const tps = `LM=${scaled(1).length}\n${scaled(1)
    .map((point) => point.join(' '))
    .join('\n')}\nSCALE=2`
  const json = (factor) => JSON.stringify(scaled(factor))
  writeFiles(folder, { 'sizes/small.json': json(1), 'sizes/large.json': json(2), 'near.json': json(4), 'own.tps': tps })
  shapevote('build sizes -o sizes.shapevote')
  const lines = linesOf(shapevote('match near.json own.tps -l sizes.shapevote --size --per-mm 4 --json'))
  expect(lines.map(({ matches }) => matches[0].label)).toEqual(['small', 'large'])
})

test('--stretch and --no-unknown reach the matcher', () => {
  const sheared = star(5, 0.45).points.map(([x, y]) => [2 * x + y, y])
  writeFiles(folder, { 'sheared.json': JSON.stringify(sheared), 'sun.json': JSON.stringify(star(16, 0.2)) })
  const answer = (line) => linesOf(shapevote(`match ${line} ${KNOWN} --json`))[0]
  expect(answer('sheared.json --stretch').matches[0].score).toBeGreaterThan(answer('sheared.json').matches[0].score)
  expect([answer('sun.json').label, answer('sun.json --no-unknown').label]).toEqual([null, expect.any(String)])
})

test('locate looks for what --like names, counts it, and says what it left out', () => {
  writeFiles(folder, { 'gear.json': JSON.stringify(star(9, 0.7)) })
  const { stdout } = shapevote('locate two.png --like gear.json --csv --overlay overlays/like')
  expect(stdout.trim().split('\r\n').slice(1)).toEqual([expect.stringMatching(/^two\.png,like,.*,like,1,1,$/)])
  expect(shapevote('locate two.png --like new/b.png')).toMatchObject({ status: 1, stdout: '' })
})

test('each specimen gets a row, in the format that -o names', () => {
  const rows = [star(5, 0.45), star(3, 1)].flatMap(({ points }, i) => points.map((point) => `s${i},${point}`))
  writeFiles(folder, { 'pair.csv': `specimen,x,y\n${rows.join('\n')}` })
  for (const name of ['json', 'csv', 'csv']) {
    expect(shapevote(`match pair.csv ${KNOWN} -o out/pair.${name}`)).toMatchObject({ status: 0, stdout: '' })
  }
  expect(JSON.parse(bytesAt('out/pair.json'))).toMatchObject([
    { file: 'pair.csv', id: 'pair.csv#s0', label: 'star' },
    { file: 'pair.csv', id: 'pair.csv#s1', label: 'triangle' },
  ])
  expect(`${bytesAt('out/pair.csv')}`).toMatch(/^\ufefffile,.*\r\npair\.csv,,star,.*pair\.csv#s0/)
  expect(shapevote(`match pair.csv ${KNOWN}`).stdout).toMatch(/^pair\.csv#s1 +triangle/m)
})

test.each([
  'build new -o drawn.shapevote',
  `match new ${KNOWN} --objects`,
  `locate new/a.png new/b.png ${KNOWN}`,
  'trace new/a.png new/b.png --like new/c.json',
])('"%s" draws overlays, and lists a failure in their sheet', (line) => {
  const place = `overlays/${line.split(' ')[0]}`
  expect(shapevote(`${line} --overlay ${place}`).status).toBe(1)
  expect(readdirSync(join(folder, place))).toContain('new_a.png.overlay.png')
  expect(`${bytesAt(`${place}/contact-sheet.html`)}`).toContain('new/b.png')
})

test('control characters in labels reach no terminal', () => {
  const label = 'a\x1b[2J\x9b\rb'
  writeFiles(folder, { 'odd.json': JSON.stringify({ label, ...star(3, 1) }) })
  const match = 'match odd.json -l odd.shapevote'
  const runs = ['build odd.json -o odd.shapevote', match, `${match} --csv`, `${match} --json`].map(shapevote)
  for (const { stdout, stderr } of runs) expect((stdout + stderr).replace(/\r?\n/g, '')).toMatch(/^\P{Cc}+$/u)
  expect(linesOf(runs[3])[0].matches[0].label).toBe(label)
})

test.each(['writeFile', 'sync'])('build killed during %s leaves the old library, and works the next time', (moment) => {
  // The process is killed once half of the bytes, or all of them, are written.
  const killer = `
    import { open } from 'node:fs/promises'
    const file = await open('package.json')
    Object.getPrototypeOf(file).${moment} = async function (bytes) {
      if (bytes) await this.write(bytes.subarray(0, bytes.length / 2))
      process.kill(process.pid, 'SIGKILL')
    }
    await file.close()`
  const before = readFileSync(join(folder, 'known/known.shapevote'))
  const output = `${moment}/kept.shapevote`
  writeFiles(folder, { 'killer.js': killer, [output]: before })
  expect(node('--import', './killer.js', command, 'build', 'new/c.json', '-o', output).signal).toBe('SIGKILL')
  expect(readFileSync(join(folder, output))).toEqual(before)
  expect(linesOf(shapevote(`build new/c.json -o ${output} --json`))).toMatchObject([{ shapes: 1 }])
})

test.each([
  ['frobnicate', 2],
  ['match', 2],
  ['match two.png --wrong', 2],
  ['match two.png -k 0', 2],
  ['match missing.png --method magic', 2],
  ['build known', 2],
  ['build known -o a.shapevote --labels colour', 2],
  ['match two.png -o a.xlsx', 2],
  ['match two.png --csv -o a.json', 2],
  ['match two.png --at 3', 2],
  ['--port x', 2],
  ['match two.png -l two.png', 1],
  ['match two.png --backend gpu', 1],
])('"%s" exits with %i and a plain message', (line, status) => {
  const run = shapevote(line)
  expect(run).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^shapevote: /) })
  expect(run.stderr).not.toMatch(/^\s+at /m)
})

test('help names every option of a command', () => {
  expect(shapevote('--help').stdout).toMatch(/build[^]*match[^]*evaluate/)
  expect(shapevote('match --help').stdout).toMatch(/--library FILE[^]*--rotation DEG[^]*--no-mirror/)
})

test('a closed pipe is quiet', async () => {
  const child = spawn(process.execPath, [command, 'match', 'new/c.json', '--json'], { cwd: folder })
  child.stdout.destroy()
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')])
  expect([errors.join(), status]).toEqual(['', 0])
})

test('the page is served on the loopback address, whatever was asked before', async () => {
  const child = spawn(process.execPath, [command, '--port', '0'])
  try {
    const url = new URL(`${await once(child.stdout, 'data')}`.trim())
    expect(url.hostname).toBe('127.0.0.1')
    for (const range of ['bytes=5-2', 'bytes=-1-', 'nonsense']) await fetch(url, { headers: { range } })
    for (const path of ['%', '%00', 'a'.repeat(5000)]) expect((await fetch(url + path)).ok).toBe(false)
    expect(await (await fetch(url)).text()).toContain('Shapevote')
    expect((await fetch(new URL('libraries/starter.shapevote', url))).ok).toBe(true)
    expect(shapevote(`--port ${url.port}`)).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') })
  } finally {
    child.kill()
  }
})

test('trace prints a line for each picture, and refuses a shape that it cannot use', () => {
  const traced = shapevote('trace new/a.png new/b.png --like new/c.json --json')
  const [good, bad] = linesOf(traced)
  expect(good).toMatchObject({ file: 'new/a.png', closed: true, score: expect.any(Number) })
  expect(good.outline.length).toBeGreaterThan(100)
  expect(bad).toMatchObject({ file: 'new/b.png', error: { code: expect.any(String) } })
  expect(traced.status).toBe(1)
  expect(shapevote('trace new/a.png').status).toBe(0)
  expect(shapevote('trace new/a.png --like new/c.json --depth 0').status).toBe(2)
  expect(shapevote('trace new/a.png --like nowhere.png')).toMatchObject({ status: 1, stdout: '' })
})
