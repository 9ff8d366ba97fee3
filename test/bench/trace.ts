// How often `trace` closes on damaged Kimia-99 outlines, and the experiments of Levner's figures 12 to 18.
// Usage: node scripts/run.js test/bench/trace.ts DATA_DIR [EVERY_NTH_SHAPE]
import { join } from 'node:path'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { brokenOutline, noisyShape, posed } from '../../src/trace/specimen.ts'
import { circle, errorOf, square } from '../trace/error.ts'
import { dataFolder, mainRing, outlines } from './data.ts'
import { median } from './report.ts'

const [ACROSS, SIDE, TOLERANCE] = [260, 320, 2]
const DAMAGE = { missing: 0.2, salt: 0.01 }

const matcher = await createMatcher({ backend: 'cpu' })
const shapes = await outlines(join(dataFolder(), 'kimia99'))
const sample = [...shapes.keys()].filter((i) => i % Number(process.argv[3] ?? 1) === 0)

const broken = (changes) => (ring, seed) => brokenOutline(ring, SIDE, { ...DAMAGE, ...changes }, seed)
const sibling = (i) => shapes.find((other, j) => j !== i && other.label === shapes[i].label).shape

async function measure(name, { draw = broken({}), like = (i) => shapes[i].shape, ...options } = {}) {
  const [errors, times, scores] = [[], [], []]
  for (const i of sample) {
    const ring = Float64Array.from(mainRing(shapes[i]).flat())
    const truth = posed(ring, 2 * Math.PI * seededRandom(i)(), ACROSS, SIDE)
    const picture = draw(truth, i)
    const start = performance.now()
    const result = await matcher.trace(picture, { like: like(i), ...options })
    times.push(performance.now() - start)
    errors.push(errorOf(result, truth))
    scores.push(result.score)
  }
  const within = errors.filter((error) => error <= TOLERANCE).length
  const figures = [`${within} of ${sample.length}`, median(errors).toFixed(2), median(scores).toFixed(2)]
  console.log(`| ${name} | ${figures.join(' | ')} | ${median(times).toFixed(0)} |`)
}

console.log(`| Kimia-99, ${ACROSS} px across | Within ${TOLERANCE} px | Median error, px | Median score | Median ms |`)
await measure('20 % missing in gaps of up to 8 px, 1 % noise')
await measure('lines 3 px wide', { draw: broken({ lineWidth: 3 }) })
await measure('5 % noise', { draw: broken({ salt: 0.05 }) })
await measure('40 % missing in gaps of up to 16 px', { draw: broken({ missing: 0.4, longestGap: 16 }) })
await measure('like another shape of its class', { like: sibling })
await measure('like a circle', { like: () => ({ points: circle }) })
await measure('filled, contrast 96, noise σ 48', { draw: (ring, seed) => noisyShape(ring, SIDE, 48, seed) })
await measure('unprimed', { prime: false })

const [SMALL_ACROSS, SMALL_SIDE, SIGMA, SEEDS] = [64, 96, 28, 20]
const noisy = (ring, seed) => noisyShape(ring, SMALL_SIDE, SIGMA, seed)
const gapped = (ring, seed) => brokenOutline(ring, SMALL_SIDE, DAMAGE, seed)
const clean = (ring, seed) => brokenOutline(ring, SMALL_SIDE, { missing: 0, salt: 0 }, seed)
const FIGURES = [
  ['12, circle, Canny', circle, circle, noisy, 'canny'],
  ['13, circle, Sobel', circle, circle, noisy, 'sobel'],
  ['14, circle, Roberts', circle, circle, noisy, 'roberts'],
  ['15, circle, Prewitt', circle, circle, noisy, 'prewitt'],
  ['16, broken square', square, square, gapped, 'lines'],
  ['17, square model on a circle', square, circle, clean, 'lines'],
  ['18, circle model on a square', circle, square, clean, 'lines'],
]
const TRACERS = [...[1, 2, 3, 4, 5, 6, 7, 8].map((depth) => ({ depth, starts: 1, prime: false })), { prime: false }, {}]

console.log(`\n| Figure: closed of ${SEEDS} | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | Best, unprimed | Primed | Primed score |`)
for (const [name, model, shape, draw, edges] of FIGURES) {
  const [counts, scores] = [TRACERS.map(() => 0), []]
  for (let seed = 0; seed < SEEDS; seed++) {
    const truth = posed(shape, 0, SMALL_ACROSS + seed / 2, SMALL_SIDE)
    for (const [t, options] of TRACERS.entries()) {
      const result = await matcher.trace(draw(truth, seed), { like: { points: model }, edges, ...options })
      if (errorOf(result, truth) <= TOLERANCE) counts[t]++
      scores[seed] = result.score
    }
  }
  console.log(`| ${name} | ${counts.join(' | ')} | ${median(scores).toFixed(2)} |`)
}
await matcher.dispose()
