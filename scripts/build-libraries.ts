// Writes the bundled libraries and their licences: node scripts/run.js scripts/build-libraries.ts
import { mkdirSync, writeFileSync } from 'node:fs'
import { createMatcher } from '../src/index.ts'
import { starterEntries } from './libraries/starter.ts'

const FOLDER = 'public/libraries'

mkdirSync(FOLDER, { recursive: true })
for (const [name, entries] of Object.entries({ starter: starterEntries })) {
  const matcher = await createMatcher({ backend: 'cpu' })
  try {
    await matcher.add(entries())
    writeFileSync(`${FOLDER}/${name}.shapevote`, await matcher.save())
    console.log(`${FOLDER}/${name}.shapevote: ${matcher.size} shapes`)
  } finally {
    await matcher.dispose()
  }
}
