import { accessSync, constants, mkdirSync, realpathSync, statSync } from 'node:fs'
import { open, rename, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { ShapevoteError } from '../index.ts'
import { usageError } from './arguments.ts'
import { diskError } from './disk.ts'

const cannotWrite = (path: string, error: unknown): ShapevoteError => {
  const { code, message } = diskError(error)
  return new ShapevoteError(code, `Cannot write ${path}: ${message}`)
}

/**
 * Done before the long work. `-o *.png`, with the name forgotten, must not cost a picture: `objection` says what
 * speaks against replacing a file that is there.
 */
export async function checkOutput(path: string, objection: () => Promise<string | undefined>): Promise<void> {
  try {
    const old = statSync(path, { throwIfNoEntry: false })
    if (old && !old.isFile()) throw usageError('it is not a plain file. Name a file.')
    const reason = old?.size ? await objection() : undefined
    if (reason) throw usageError(`it exists and ${reason}. Choose another name, or delete it first.`)
    const folder = dirname(path)
    // Windows refuses to make a drive's root, even where asked only to make sure of it.
    if (!statSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true })
    accessSync(folder, constants.W_OK)
  } catch (error) {
    throw cannotWrite(path, error)
  }
}

/** Whenever the process or the machine stops, `path` holds either its old content or all the new. */
export async function writeOutput(path: string, content: Uint8Array | string): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false })
  const target = old ? realpathSync(path) : path
  const draft = `${target}.${process.pid}.tmp`
  try {
    const file = await open(draft, 'w', old?.mode)
    try {
      await file.writeFile(content)
      await file.sync()
    } finally {
      await file.close()
    }
    await rename(draft, target)
  } catch (error) {
    await rm(draft, { force: true })
    throw cannotWrite(path, error)
  }
}
