// Writes the bundled libraries and their licences: node scripts/run.js scripts/build-libraries.ts
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { createMatcher } from '../src/index.ts'
import { readGeometry } from '../src/input/geometry.ts'
import { writeLibrary } from '../src/library/file.ts'
import { packFigure } from '../src/library/record.ts'
import { Store } from '../src/library/store.ts'
import { pareDown } from '../src/outline/pare-down.ts'
import { diagramEntries } from './libraries/diagram.ts'
import { iconEntries } from './libraries/icons.ts'
import { starterEntries } from './libraries/starter.ts'

const FOLDER = 'public/libraries'

/** The first shape of each label: small enough to give the page's first answer on a slow connection. */
const previewEntries = () =>
  starterEntries().filter(({ label }, i, all) => all.findIndex((entry) => entry.label === label) === i)
const LIBRARIES = { starter: starterEntries, 'starter-preview': previewEntries, icons: iconEntries }

mkdirSync(FOLDER, { recursive: true })
copyFileSync('scripts/libraries/CREDITS.txt', `${FOLDER}/CREDITS.txt`)
for (const [name, entries] of Object.entries(LIBRARIES)) {
  const matcher = await createMatcher({ backend: 'cpu' })
  try {
    await matcher.add(entries())
    writeFileSync(`${FOLDER}/${name}.shapevote`, await matcher.save())
    console.log(`${FOLDER}/${name}.shapevote: ${matcher.size} shapes`)
  } finally {
    await matcher.dispose()
  }
}

// Outlines alone are a tenth of the size, and so few are described in a moment when the file is opened.
const diagram = new Store()
for (const { id, label, shape } of diagramEntries())
  diagram.append(id, label, packFigure(pareDown(readGeometry(shape))))
writeFileSync(`${FOLDER}/diagram.shapevote`, writeLibrary(diagram, []))
