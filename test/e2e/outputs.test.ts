import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { installPackage, writeFiles } from './installed.ts'

let folder, command

const shapevote = (line) =>
  spawnSync(process.execPath, [command, ...line.split(' ')], { cwd: folder, encoding: 'utf8', timeout: 120_000 })
const read = (path) => readFileSync(join(folder, path), 'latin1')
const wedge = (tip) => `x,y\n0,0\n90,0\n${tip},40`

beforeAll(() => {
  ;({ folder, command } = installPackage())
  writeFiles(folder, {
    'old/ash/leaf1.csv': wedge(10),
    'old/yew/leaf1.csv': wedge(40),
    'fig/leaf1.csv': wedge(70),
    'labels.csv': '\ufefffile,label\r\nleaf1.csv,fig\r\n',
  })
})
afterAll(() => rmSync(folder, { recursive: true }))

test('a library in an input folder is rebuilt from its own shapes, and never lost to others', () => {
  for (const _ of [1, 2]) expect(shapevote('build old -o old/a.shapevote').status).toBe(0)
  shapevote('build old -o fig/b.shapevote')
  const before = read('fig/b.shapevote')
  expect(shapevote('build fig -o fig/b.shapevote').stderr).toMatch(/would lose 2 of its 2 shapes/)
  expect(read('fig/b.shapevote')).toBe(before)
  const { counts } = JSON.parse(shapevote('build fig fig/b.shapevote -o fig/b.shapevote --json').stdout)
  expect(counts).toEqual({ ash: 1, fig: 1, yew: 1 })
})

test('results replace results, and never a table of labels', () => {
  for (const _ of [1, 2]) expect(shapevote('measure fig -o out.csv').status).toBe(0)
  const before = read('labels.csv')
  expect(shapevote('measure fig -o labels.csv').stderr).toMatch(/is a table of labels/)
  expect(read('labels.csv')).toBe(before)
})
