// Prints the weights of src/locate/odds.ts: node scripts/run.js test/bench/fit-locate.ts DATA [edges] [boundaries]
// It sees only the backgrounds and the classes that the benchmarks do not.
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { ON_BOUNDARIES } from '../../src/locate/odds.ts'
import { backgrounds, firstOfEachClass } from './clutter-data.ts'
import { dataFolder } from './data.ts'
import { boundaryTrials } from './locate-odds/boundary-trials.ts'
import { photoTrials } from './locate-odds/photo-trials.ts'
import { photoWorlds } from './locate-odds/photo-worlds.ts'
import { fit, type Trial } from './locate-odds/regression.ts'
import { runParts } from './report.ts'

const backend = new CpuBackend(await Heap.create())
const shapes = (await firstOfEachClass(dataFolder())).filter((_, i) => i % 2 === 0)

await runParts({
  async edges() {
    const trials: Trial[][] = []
    for await (const world of photoWorlds(shapes, await backgrounds(dataFolder(), false))) {
      trials.push(await photoTrials(world, `${trials.length}`, backend))
    }
    console.log(fit(trials.flat()))
  },

  /** Scaled to the weight that the misfit has now, which sets how widely scores spread and not which pass one half. */
  async boundaries() {
    const weights = fit(await boundaryTrials(shapes, backend))
    const scaled = (weight) => Number(((weight * ON_BOUNDARIES.misfit) / weights.misfit).toFixed(2))
    console.log(Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, scaled(weight)])))
  },
})
