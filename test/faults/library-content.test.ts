// Library files whose checksum is right, and whose content is not.
import { crc32 } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { Cascade } from '../../src/methods/cascade/cascade.ts'
import { METHOD_NAMES } from '../../src/methods/registry.ts'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { entriesOf, shapeOf, star } from '../engine/shapes.ts'
import { fuzz, FUZZ_SEED, notFinite, rounds } from '../fuzz.ts'

const line = { strokes: [Float64Array.of(0, 0, 9, 0)] }
const QUERIES = [shapeOf(1), star(3, 1), line]
const maker = await createMatcher({ backend: 'cpu' })
await maker.add([...entriesOf(2), { id: 'triangle', shape: star(3, 1) }, { id: 'line', shape: line }])
const sound = Buffer.from(await maker.save())
await maker.dispose()

/** Where a section's name stands, and where its content starts and ends. */
function sectionOf(file, name) {
  const header = file.indexOf(name.padEnd(16))
  return { header, start: header + 24, end: header + 24 + file.readUInt32LE(header + 20) }
}

function withChecksum(file) {
  file.writeUInt32LE(crc32(file.subarray(24)), 20)
  return file
}

function withSeal(file) {
  file.writeUInt32LE(crc32(file.subarray(24, -32)), file.length - 8)
  return withChecksum(file)
}

const TELLING_VALUES = {
  writeUInt8: [0, 1, 2, 127, 255],
  writeUInt16LE: [0, 1, 2, 3, 32767, 32768, 65535],
  writeInt32LE: [0, 1, 3, 4, -1, -2, 2 ** 31 - 1, -(2 ** 31)],
  writeDoubleLE: [0, -1, NaN, Infinity, 1e300, 1e-300, 1e15, 1e-15],
}

/** A copy with a few numbers overwritten, or a run of bytes filled, in one section. */
function spoilt(random, names) {
  const pick = (list) => list[Math.floor(random() * list.length)]
  const file = Buffer.from(sound)
  const { header, start, end } = sectionOf(sound, pick(names))
  for (let edits = pick([1, 1, 2, 5]); edits > 0; edits--) {
    const at = random() < 0.1 ? header + pick([0, 16, 20]) : start + 2 * Math.floor((random() * (end - start)) / 2)
    const [write, values] = pick(Object.entries(TELLING_VALUES))
    if (random() < 0.2) file.fill(pick([0, 1, 255]), at, Math.min(end, at + pick([4, 12, 200, 2000])))
    else file[write](pick(values), at)
  }
  return file
}

/** Null if the file is reported as damaged. */
async function answersOf(library, methods = ['cascade']) {
  const matcher = await createMatcher({ library, backend: 'cpu', threads: 1 }).catch((error) => {
    expect(error.code, error.message).toBe('library-damaged')
  })
  if (!matcher) return null
  const answers = []
  for (const method of methods) answers.push(...(await matcher.matchMany(QUERIES, { method })))
  await matcher.add(entriesOf(1, 20))
  await matcher.remove([(await matcher.list())[0].id])
  answers.push(await matcher.match(shapeOf(20), { k: 4 }))
  await matcher.dispose()
  return answers
}

test.each([withChecksum, withSeal])('a library that has an id twice is refused (%#)', async (finish) => {
  const file = Buffer.from(sound)
  const { start, end } = sectionOf(file, 'ids')
  const ids = JSON.parse(file.toString('utf8', start, end))
  file.write(JSON.stringify(ids.with(1, ids[0])).padEnd(end - start), start)
  await expect(createMatcher({ library: finish(file) })).rejects.toThrow('its ids and figures do not agree')
})

fuzz('a library with spoilt content is refused, or answers as if it had no derived data', async () => {
  const random = seededRandom(FUZZ_SEED)
  const outcomes = new Set()
  for (let round = 0; round < rounds(40); round++) {
    const file = spoilt(random, ['ids', 'labels', 'lengths', 'figures', 'figures', 'cascade', 'cascade'])
    const answers = await answersOf(withChecksum(file))
    outcomes.add(answers ? 'opened' : 'refused')
    if (!answers) continue
    file.write('unknown', sectionOf(sound, 'cascade').header)
    expect(answers, `round ${round}`).toEqual(await answersOf(withChecksum(file)))
  }
  expect(outcomes.size).toBe(2)
})

fuzz('a library with spoilt content under a forged seal is refused, or answers with finite numbers', async () => {
  const random = seededRandom(FUZZ_SEED)
  for (let round = 0; round < rounds(26); round++) {
    const methods = ['cascade', METHOD_NAMES[round % METHOD_NAMES.length]]
    const answers = await answersOf(withSeal(spoilt(random, ['figures', 'cascade'])), methods)
    expect(notFinite(answers), `round ${round}, ${methods}`).toEqual([])
    for (const { matches } of answers ?? []) expect(matches, `round ${round}, ${methods}`).toHaveLength(4)
  }
})

test('derived data is used while the seal is whole, and made afresh after another program’s edit', async () => {
  const edited = Buffer.from(sound)
  edited.write('"z0"', sectionOf(sound, 'ids').start + 1)
  const described = vi.spyOn(Cascade.prototype, 'describe')
  for (const [library, count] of [
    [sound, 0],
    [withChecksum(edited), 4],
  ]) {
    const matcher = await createMatcher({ library })
    await matcher.save()
    expect(described).toHaveBeenCalledTimes(count)
    await matcher.dispose()
  }
  described.mockRestore()
})

test('a link to a shape that is not there makes the graph be built afresh', async () => {
  const file = Buffer.from(sound)
  const LINK_BYTES_A_SHAPE = 400
  file.writeInt32LE(4, sectionOf(file, 'cascade').end - 4 * LINK_BYTES_A_SHAPE)
  expect(await answersOf(withSeal(file))).toEqual(await answersOf(sound))
})
