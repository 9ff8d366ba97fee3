import { accessSync, constants, mkdirSync, openAsBlob, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { createMatcher, ShapevoteError } from '../index.ts'
import { usageError, type Flags } from './arguments.ts'
import { diskError, writeAtomically } from './disk.ts'
import { addInputs, withMatcher } from './libraries.ts'
import { counted, print } from './terminal.ts'

/** Enough of a file to tell whether it starts as a library does. */
const HEAD_BYTES = 16

export async function run(inputs: string[], flags: Flags): Promise<void> {
  const { output } = flags
  if (!output) throw usageError('Name the library to write with -o FILE.')
  if (inputs.length === 0) throw usageError('Give at least one INPUT: a file or a folder.')
  const cannotWrite = (error: unknown): never => {
    const { code, message } = diskError(error)
    throw new ShapevoteError(code, `Cannot write ${output}: ${message}`)
  }
  await checkOutput(output).catch(cannotWrite)

  await withMatcher(undefined, flags, async (matcher) => {
    await addInputs(matcher, inputs, flags)
    const bytes = await matcher.save()
    await writeAtomically(output, bytes).catch(cannotWrite)
    const labels = new Set((await matcher.list()).map(({ label }) => label)).size
    if (flags.json) print(JSON.stringify({ library: output, shapes: matcher.size, labels, bytes: bytes.length }))
    else print(`Wrote ${output}: ${counted(matcher.size, 'shape')} with ${counted(labels, 'label')}.`)
  })
}

/** Done before the long work. `-o *.png`, with the name forgotten, must not cost a picture. */
async function checkOutput(path: string): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false })
  if (old && !old.isFile()) throw usageError('it is not a plain file. Name a file, such as shapes.shapevote.')
  if (old?.size && !path.endsWith('.shapevote') && !(await startsAsLibrary(path))) {
    throw usageError('it exists and is not a library. Choose another name, or delete it first.')
  }
  mkdirSync(dirname(path), { recursive: true })
  accessSync(dirname(path), constants.W_OK)
}

async function startsAsLibrary(path: string): Promise<boolean> {
  const library = (await openAsBlob(path)).slice(0, HEAD_BYTES)
  return createMatcher({ library }).then(
    () => true,
    (error: ShapevoteError) => error.code === 'library-truncated',
  )
}
