import { METHODS, rangeOf, type MethodInfo } from '../evaluate.ts'
import { usageError, type Flags } from './arguments.ts'
import { openResults } from './results.ts'

type Row = Pick<MethodInfo, 'sees' | 'options'> & { method: string }

export async function run(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.length > 0) throw usageError('methods takes no INPUT.')
  const results = await openResults<Row>(flags, { table: (rows) => rows.map(entryOf).join('\n\n') })
  for (const [method, { sees, options }] of Object.entries<MethodInfo>(METHODS)) results.add({ method, sees, options })
  await results.finish()
}

function entryOf({ method, sees, options }: Row): string {
  const lines = Object.entries(options).map(
    ([option, spec]) => `    --tune ${option}=${spec.default}\n        ${spec.help}; ${rangeOf(spec)}`,
  )
  return [method, `    ${sees}`, ...lines].join('\n')
}
