import { readFileSync } from 'node:fs'
import { ShapevoteError } from '../index.ts'
import type { Flags } from './arguments.ts'
import { failureOf } from './disk.ts'
import { printJson } from './terminal.ts'

/** What `read` makes of the file that --like names. Without it there is nothing to look for, so a fault ends the run. */
export async function readLike<T>(file: string, flags: Flags, read: (bytes: Uint8Array) => Promise<T>): Promise<T> {
  try {
    return await read(readFileSync(file))
  } catch (thrown) {
    const error = failureOf(thrown)
    if (flags.json) printJson({ file, error })
    throw new ShapevoteError(error.code, `${file}: ${error.message}`)
  }
}
