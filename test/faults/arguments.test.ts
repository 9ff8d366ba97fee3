// Whole commands, run on this thread, with flags that nobody means to type.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, vi } from 'vitest'
import { FLAGS, parseCommandLine } from '../../src/cli/arguments.ts'
import { COMMANDS } from '../../src/cli/commands.ts'
import { note, print } from '../../src/cli/terminal.ts'
import { METHODS } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { star } from '../engine/shapes.ts'
import { fuzz, FUZZ_SEED, rounds } from '../fuzz.ts'
import { FLAG, inFlag, paint, toPnm } from '../input/fixtures.ts'

vi.mock('../../src/cli/terminal.ts', async (original) => ({
  ...(await original()),
  print: vi.fn(),
  note: vi.fn(),
  progress: () => () => {},
}))

const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
afterAll(() => rmSync(folder, { recursive: true }))
function saved(name, bytes) {
  writeFileSync(join(folder, name), bytes)
  return join(folder, name)
}

const maker = await createMatcher({ backend: 'cpu' })
await maker.add([{ points: FLAG }, star(5, 0.45)].map((shape, i) => ({ id: `${i}`, shape })))
const library = saved('two.shapevote', await maker.save())
await maker.dispose()
const pixels = paint((x, y) => (inFlag(2 * x, 2 * y) ? 0 : 255), 80, 60)
const picture = saved('flag.pbm', toPnm(pixels, 4))

const GIVEN = { match: ['-l', library], locate: ['-l', library], trace: ['--like', picture] }
const NUMBERS = ['0', '1', '2', '-0', '-1', '0.5', '1e-300', '50', '1e9', 'Infinity', '-Infinity', '0x3', '1,5', ' 3 ']
const WORDS = ['', '-', '--', '=', 'a=', '__proto__', 'constructor=1', 'é\n', 'box', 'exact', 'full', 'canny', 'cpu']

function commandLine(name, random) {
  const pick = (list) => list[Math.floor(random() * list.length)]
  const method = pick(Object.keys(METHODS))
  function tuning() {
    const [option, { choices, min, max }] = pick(Object.entries(METHODS[method].options)) ?? ['none', {}]
    return `${option}=${pick(random() < 0.8 ? (choices ?? [min, max]) : NUMBERS)}`
  }
  function valueOf(flag) {
    if (random() < 0.1 || FLAGS[flag].value === 'NAME') return pick(WORDS)
    return FLAGS[flag].value.includes(':') ? `${pick(NUMBERS)}:${pick(NUMBERS)}` : pick(NUMBERS)
  }
  const flags = COMMANDS[name].flags.filter((flag) => !['library', 'like', 'json', 'output', 'overlay'].includes(flag))
  const words = Array.from({ length: pick([0, 1, 1, 2]) }, () => pick(flags)).flatMap((flag) => {
    if (!FLAGS[flag].value) return `--${flag}${random() < 0.1 ? '=1' : ''}`
    return random() < 0.8 ? `--${flag}=${valueOf(flag)}` : [`--${flag}`, valueOf(flag)]
  })
  if (name === 'match') words.push('--method', method, ...(random() < 0.7 ? ['--tune', `${tuning()},${tuning()}`] : []))
  return [picture, ...GIVEN[name], ...words]
}

for (const [name, count] of Object.entries({ match: 40, locate: 12, trace: 8 }))
  fuzz(`${name} with odd flags says what is wrong with them, or prints a sound result`, async () => {
    const random = seededRandom(FUZZ_SEED)
    const { run } = await COMMANDS[name].load()
    const outcomes = new Set()
    for (let round = 0; round < rounds(count); round++) {
      vi.clearAllMocks()
      const words = commandLine(name, random)
      try {
        const { inputs, flags } = parseCommandLine(words, COMMANDS[name].flags)
        await run(inputs, flags)
      } catch (error) {
        expect(error.code, `${words}: ${error.stack}`).toBe('invalid-option')
        outcomes.add('refused')
        continue
      }
      expect(note.mock.calls, `${words}`).toEqual([])
      expect(print.mock.calls.join(), `${words}`).toMatch(/^(?![^]*(NaN|Infinity|undefined))[^]*flag\.pbm/)
      outcomes.add('answered')
    }
    expect(outcomes.size).toBe(2)
  })
