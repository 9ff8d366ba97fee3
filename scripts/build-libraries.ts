// Writes the bundled libraries and their licences: node scripts/run.js scripts/build-libraries.ts
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { createMatcher } from '../src/index.ts'
import { iconEntries } from './libraries/icons.ts'
import { starterEntries } from './libraries/starter.ts'

const FOLDER = 'public/libraries'

mkdirSync(FOLDER, { recursive: true })
copyFileSync('scripts/libraries/CREDITS.txt', `${FOLDER}/CREDITS.txt`)
for (const [name, entries] of Object.entries({ starter: starterEntries, icons: iconEntries })) {
  const matcher = await createMatcher({ backend: 'cpu' })
  try {
    await matcher.add(entries())
    writeFileSync(`${FOLDER}/${name}.shapevote`, await matcher.save())
    console.log(`${FOLDER}/${name}.shapevote: ${matcher.size} shapes`)
  } finally {
    await matcher.dispose()
  }
}
