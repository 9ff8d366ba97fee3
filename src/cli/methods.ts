import { METHODS, rangeOf, type MethodInfo } from '../evaluate.ts'
import { usageError } from './arguments.ts'
import { print } from './terminal.ts'

export async function run(inputs: string[]): Promise<void> {
  if (inputs.length > 0) throw usageError('methods takes no INPUT.')
  const entries = Object.entries<MethodInfo>(METHODS).map(([name, { sees, options }]) => {
    const lines = Object.entries(options).map(
      ([option, spec]) => `    --tune ${option}=${spec.default}\n        ${spec.help}; ${rangeOf(spec)}`,
    )
    return [name, `    ${sees}`, ...lines].join('\n')
  })
  print(entries.join('\n\n'))
}
