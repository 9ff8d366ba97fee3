// The files that the manual's samples name.
import { zipSync } from 'fflate'
import sharp from 'sharp'
import { createMatcher } from '../../src/index.ts'
import { star } from '../engine/shapes.ts'

const KINDS = { maple: [5, 0.45], holly: [9, 0.7], birch: [3, 1] }

/** Leaves side by side, each 300 pixels across. */
function pictureOf(kinds, stretch = 1) {
  const leaves = kinds.map((kind, i) => {
    const { points } = star(...KINDS[kind], stretch)
    return `<polygon transform="translate(${150 + 300 * i} 150)" fill="darkgreen" points="${points}"/>`
  })
  const svg = `<svg width="${300 * kinds.length}" height="300">${leaves.join('')}</svg>`
  return sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer()
}

export async function sampleFiles() {
  const leaves = {}
  const matcher = await createMatcher()
  for (const label of Object.keys(KINDS)) {
    for (const [i, stretch] of [1, 1.15, 1.3].entries()) {
      const shape = (leaves[`leaves/${label}/${i}.png`] = await pictureOf([label], stretch))
      await matcher.add([{ id: `${label}/${i}.png`, label, shape }])
    }
  }
  const library = await matcher.save()
  await matcher.dispose()
  const leaf = await pictureOf(['maple'], 1.05)
  return {
    ...leaves,
    'leaves.zip': zipSync(leaves),
    'leaves.shapevote': library,
    'leaf.png': leaf,
    'unknown/1.png': leaf,
    'scans/1.png': await pictureOf(['maple'], 1.1),
    'photo.png': await pictureOf(['maple', 'holly'], 1.05),
  }
}
