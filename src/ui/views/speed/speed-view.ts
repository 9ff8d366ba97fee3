import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { backendStatus, race, type BackendStatus, type Lap } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { backendInUse, backendSwitch, gpuName } from '../../widgets/backend-switch.ts'
import { barChart, type Bar, type BarGroup } from '../../widgets/bar-chart.ts'
import { button } from '../../widgets/controls.ts'
import { nextExample } from '../../state/examples.ts'
import { count, milliseconds } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { methodSettings } from '../../widgets/match-settings.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { STAGES } from './stages.ts'

function barOf(name: string, { ms, stages }: Lap['cpu']): Bar {
  return { name, total: ms, parts: stages.map(({ stage, ms }) => ({ name: stage, value: ms })) }
}

function groupOf({ size, cpu, gpu, agreement }: Lap, status: BackendStatus): BarGroup {
  const title = count(size, 'shape')
  if (!gpu || !agreement) return { title, bars: [barOf('CPU', cpu)] }
  const { sameRanking, largestScoreGap } = agreement
  const [winner, ratio] = gpu.ms < cpu.ms ? [gpuName(status), cpu.ms / gpu.ms] : ['CPU', gpu.ms / cpu.ms]
  const scores = largestScoreGap === 0 ? 'the same scores' : `scores within ${largestScoreGap.toPrecision(1)}`
  const note = html`<span class="badge ${sameRanking ? 'good' : ''}"
      >${sameRanking ? 'Answers agree' : 'Answers differ'}</span
    >
    <span class="small">${winner} ${ratio.toFixed(1)} times as fast; ${scores}</span>`
  return { title, note, bars: [barOf('CPU', cpu), barOf(gpuName(status), gpu)] }
}

function aboutGpu({ gpu }: BackendStatus): string {
  if (!gpu) return 'This browser offers no WebGPU, so only the CPU is timed. Everything works without it.'
  if (!gpu.software) return `GPU: ${gpu.name}.`
  return `The GPU here is a software adapter (${gpu.name}), so its times say nothing about a real one.`
}

const invitation = (status: BackendStatus) =>
  html`<section class="drop-zone">
    <p>
      The chart will appear here. It times the shape from the Match view against libraries of several sizes, which takes
      under a minute.
    </p>
    <p>${aboutGpu(status)}</p>
  </section>`

@customElement('speed-view')
export default class SpeedView extends View {
  @state() accessor status: BackendStatus | null = null
  @state() accessor laps: Lap[] = []
  /** What the laps were run on, which the user may since have changed. */
  @state() accessor course = ''
  readonly #job = new Task()

  constructor() {
    super()
    this.watch(this.#job)
    this.watch(workspace)
    this.watch(shelf, async () => {
      // It fails only if the library was closed meanwhile, and the next one brings its own.
      if (shelf.current) this.status = await backendStatus(shelf.current.matcher).catch(() => this.status)
    })
  }

  #race() {
    return this.#job.run('Timing', async ({ signal }) => {
      this.laps = []
      const library = await shelf.ready()
      const shape = workspace.subject.shape ?? (await nextExample(library)).shape!
      this.course = `${workspace.options.method === 'sks' ? 'SKS' : 'the cascade'} on “${library.info.name}”`
      await race(library.matcher, shape, { ...workspace.options, signal }, (lap) => (this.laps = [...this.laps, lap]))
    })
  }

  override render() {
    const { status, laps } = this
    const disabled = !status || this.#job.isRunning
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Speed</h2>
          <p class="muted">The GPU against the CPU: the same work on both, warmed up, stage by stage.</p>
        </div>
        ${button(status?.gpu === null ? 'Time the CPU' : 'Start the race', () => this.#race(), { icon: 'play', look: 'primary', disabled })}
      </div>
      <section class="card padded" aria-label="Settings">
        <div class="row">${methodSettings()}</div>
        <div class="row">
          ${backendSwitch()}
          <p>${status && backendInUse(status)}</p>
        </div>
      </section>
      ${this.#job.render()}
      ${this.#job.renderUnfinished(`Only ${count(laps.length, 'size')} of library ${laps.length === 1 ? 'was' : 'were'} timed.`)}
      ${status && (laps.length > 0 ? this.#results(status) : invitation(status))}
    </div>`
  }

  #results(status: BackendStatus) {
    const { batch } = this.laps[0]
    return html`<section class="card padded" aria-label="Times">
      <div>
        <h2>Time for one query</h2>
        <p class="muted">
          Medians for ${this.course}, ${batch === 1 ? 'one query' : `${batch} queries`} at a time, with one CPU thread.
          Shapes beyond the library’s own are bent copies of them. Shorter is better.
        </p>
        <p>${aboutGpu(status)}</p>
      </div>
      ${barChart(
        this.laps.map((lap) => groupOf(lap, status)),
        milliseconds,
        STAGES,
      )}
    </section>`
  }
}
