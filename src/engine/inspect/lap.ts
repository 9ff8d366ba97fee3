// One lap of a race: the same work on both back ends, timed and compared.
import type { Backend } from '../../backend/backend.ts'
import { median } from '../../raster/quantile.ts'
import { yieldToEvents, type Job } from '../job.ts'
import type { Lap } from './inspection.ts'
import { StageTimer } from './stage-timer.ts'

/** Rounds of timing for each back end, unless they take longer than `ROUNDS_MS` together. */
const ROUNDS = 5
const ROUNDS_MS = 1000
/** Scores nearer than this count as a tie, which the back ends may order either way. */
const TIE = 0.005

/** The matches or finds of each query, best first. */
type Answers = { id: string; score: number }[][]
type Work = (backend: Backend) => Promise<Answers>

async function time(job: Job, work: Work, backend: Backend): Promise<[Answers, Lap['cpu']]> {
  async function timeOn(runner: Backend): Promise<number> {
    await yieldToEvents(job)
    const start = performance.now()
    await work(runner)
    return performance.now() - start
  }
  // This one also warms up: it compiles shaders and copies the library to the GPU.
  const answers = await work(backend)
  const totals: number[] = []
  const splits: Map<string, number>[] = []
  for (const end = performance.now() + ROUNDS_MS; totals.length < ROUNDS;) {
    totals.push(await timeOn(backend))
    const timer = new StageTimer(backend)
    const ms = await timeOn(timer)
    splits.push(timer.ms.set('script', ms - timer.spentMs))
    if (performance.now() > end) break
  }
  const ms = median(totals) / answers.length
  // Stages are timed in runs of their own, and a GPU is waited for after each. So they give shares, not times.
  const names = [...splits[0].keys()]
  const weights = names.map((stage) => Math.max(0, median(splits.map((split) => split.get(stage) ?? 0))))
  const sum = weights.reduce((a, b) => a + b)
  const shareOf = (i: number) => (sum > 0 ? weights[i] / sum : 1 / names.length)
  return [answers, { ms, stages: names.map((stage, i) => ({ stage, ms: ms * shareOf(i) })) }]
}

function agreement(cpu: Answers, gpu: Answers): Lap['agreement'] {
  let sameRanking = true
  let largestScoreGap = 0
  cpu.forEach((matches, query) => {
    const others = gpu[query]
    sameRanking &&= matches.length === others.length
    matches.slice(0, others.length).forEach(({ id, score }, place) => {
      const other = others[place]
      const twin = other.id === id ? other : (others.find((each) => each.id === id) ?? other)
      largestScoreGap = Math.max(largestScoreGap, Math.abs(score - twin.score))
      sameRanking &&= id === other.id || Math.abs(score - other.score) <= TIE
    })
  })
  return { sameRanking, largestScoreGap }
}

export async function runLap(job: Job, work: Work, cpu: Backend, gpu: Backend | null): Promise<Omit<Lap, 'size'>> {
  const [onCpu, cpuTimes] = await time(job, work, cpu)
  const [onGpu, gpuTimes] = gpu ? await time(job, work, gpu) : [null, null]
  return { batch: onCpu.length, cpu: cpuTimes, gpu: gpuTimes, agreement: onGpu && agreement(onCpu, onGpu) }
}
