#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { ShapevoteError } from '../index.ts'
import { parseCommandLine, usageError } from './arguments.ts'
import { COMMANDS } from './commands.ts'
import { helpFor } from './help.ts'
import { note, packageFile, print } from './terminal.ts'

// A reader that has seen enough, such as `head`, is no fault. Closing standard error must not stop the work.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') note(`shapevote: cannot write the output: ${error.message}`)
  process.exit(error.code === 'EPIPE' ? undefined : 1)
})
process.stderr.on('error', () => {})

async function main(words: string[]): Promise<void> {
  if (words[0] === 'help') return main([...words.slice(1, 2), '--help'])
  const isNamed = words.length > 0 && !words[0].startsWith('-')
  const name = isNamed ? words[0] : 'serve'
  if (!Object.hasOwn(COMMANDS, name)) {
    throw usageError(`There is no command "${name}". The commands are ${Object.keys(COMMANDS).join(', ')}.`)
  }
  const { inputs, flags } = parseCommandLine(words.slice(Number(isNamed)), COMMANDS[name].flags)
  if (flags.help) return print(helpFor(isNamed ? name : undefined))
  if (flags.version) return print(JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version)
  await (await COMMANDS[name].load()).run(inputs, flags)
}

main(process.argv.slice(2)).catch((error: Error) => {
  const isUsage = error instanceof ShapevoteError && error.code === 'invalid-option'
  note(`shapevote: ${error.message}`)
  if (isUsage) note('Run "shapevote --help" for usage.')
  process.exitCode = isUsage ? 2 : 1
})
