import { writeFileSync } from 'node:fs'
import { dirname, relative } from 'node:path'
import type { Weights } from '../../src/library/confidence.ts'

export function writeWeights(path: string, name: string, table: Record<string, Weights>): void {
  const from = relative(dirname(path), 'src/library/confidence.ts').replace(/^(?!\.)/, './')
  const rows = Object.entries(table).map(([key, weights]) => `  '${key}': ${JSON.stringify(weights)},\n`)
  writeFileSync(
    path,
    `// Written by scripts/fit-odds.ts.
import type { Weights } from '${from}'

// prettier-ignore
export const ${name}: Record<string, Weights> = {
${rows.join('')}}
`,
  )
}
