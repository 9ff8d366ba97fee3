import { chain } from '../../../src/outline/matrix.ts'
import { matrixOf } from '../../../src/locate/placement.ts'
import { moved } from '../../../src/locate/located.ts'
import { sceneIn } from '../../../src/locate/scene.ts'
import { cluesOf } from '../../../src/locate/score.ts'
import { search } from '../../../src/locate/search.ts'
import { rasterOf } from '../../../src/raster/raster.ts'
import { draw, randomScene, SIMPLE } from '../scenes.ts'
import { varying } from './photo-worlds.ts'
import { seededRandom } from '../../../src/outline/random-shape.ts'
import { SETTINGS, tick, trialsOf, wantedOf } from './trials.ts'

const SCENES = 160
const SIDE = 700

/** The fits to heaps of silhouettes, against one shape, a few or many. With one shape, the heap is of its specimens. */
export async function boundaryTrials(shapes, backend) {
  const trials = []
  for (let seed = 0; seed < SCENES; seed++) {
    const size = [1, 1, 4, 24][seed % 4]
    const pool = seed % 8 < 3 ? SIMPLE : shapes
    const library = Array.from({ length: size }, (_, i) => pool[((seed >> 3) + i) % pool.length])
    const heap = randomScene(
      2000 + seed,
      library,
      shapes.filter((shape) => !library.includes(shape)),
      { side: SIDE },
    )
    const [vary, random] = [varying(size === 1 ? 0.08 : 0.01), seededRandom(seed)]
    const { picture, truth } = draw(
      heap.truth.map((one) => ({ ...one, rings: vary(one.rings, one, random) })),
      SIDE,
    )
    const wanted = await wantedOf(library)
    const scene = await sceneIn(rasterOf(picture), {}, wanted)
    const { sightings } = await search(scene, wanted, { ...SETTINGS, minScore: 0.03 }, backend, tick)
    const fits = sightings.map(({ slot, template, placement, evidence }) => ({
      slot,
      template,
      placement: moved(placement, scene.toSource),
      matrix: chain(matrixOf(placement), scene.toSource),
      clues: cluesOf(evidence, wanted.choice),
    }))
    trials.push(...trialsOf({ library, truth }, `${seed}`, fits))
  }
  return trials
}
