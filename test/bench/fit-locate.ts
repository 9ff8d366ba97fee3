// Prints the weights of src/locate/odds.ts: node scripts/run.js test/bench/fit-locate.ts DATA [edges]
// It sees only the backgrounds and the classes that the benchmarks do not.
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { backgrounds, firstOfEachClass } from './clutter-data.ts'
import { dataFolder } from './data.ts'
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
})
