import { posix, win32 } from 'node:path'
import { expect, test } from 'vitest'
import { resolveInputs } from '../../src/cli/paths.ts'
import { listShapeFiles } from '../../src/files.ts'
import { file } from '../input/named-files.ts'

test.each([
  ['E:\\', 'E:/oak/1.png', 'E:/oak/1.png', win32],
  ['E:\\leaves\\', 'E:/leaves/oak/1.png', 'E:/leaves/oak/1.png', win32],
  ['\\\\lab\\scans', '//lab/scans/oak/1.png', '//lab/scans/oak/1.png', win32],
  ['\\\\lab\\scans\\old\\..\\', '//lab/scans/oak/1.png', '//lab/scans/oak/1.png', win32],
  ['/', '/oak/1.png', '/oak/1.png', posix],
  ['/a/b/../b/', '/a/b/oak/1.png', '/a/b/oak/1.png', posix],
])('a file below %s is traced back to it', async (given, below, written, platform) => {
  const { absolutes, placesOf, asWritten } = resolveInputs([given], platform)
  expect([placesOf(below), asWritten(below), asWritten(absolutes[0])]).toEqual([[0], written, given])
  const { files } = await listShapeFiles([{ path: absolutes[0], files: [file(below)] }])
  expect(files).toMatchObject([{ id: 'oak/1.png', label: 'oak' }])
})

test('the nearest INPUT comes first, and a longer name is another folder', () => {
  const { placesOf } = resolveInputs(['C:\\', 'C:\\a', 'C:\\ab'], win32)
  expect(placesOf('C:/ab/1.png')).toEqual([2, 0])
})
