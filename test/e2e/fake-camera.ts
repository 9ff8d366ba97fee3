// Chromium's fake camera, fed from a file.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { QUIET_FLAGS } from '../../scripts/chromium.js'
import { cameraFlags, filmOf } from './film.ts'

/** The flags for `useSite` that make the camera play these pictures in a loop, 30 a second. */
export function useCamera(makeFrames: () => (Buffer | Promise<Buffer>)[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const file = join(folder, 'camera.mjpeg')
  beforeAll(async () => writeFileSync(file, await filmOf(makeFrames())))
  afterAll(() => rmSync(folder, { recursive: true }))
  return [...QUIET_FLAGS, ...cameraFlags(file)]
}
