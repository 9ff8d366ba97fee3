import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { backendStatus, type BackendStatus, type Lap } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { backendInUse, backendSwitch, gpuName } from '../../widgets/backend-switch.ts'
import { barChart, type Bar, type BarGroup } from '../../widgets/bar-chart.ts'
import { button, segmented } from '../../widgets/controls.ts'
import { count, milliseconds } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { methodSettings } from '../../widgets/match-settings.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { RACES, type Race, type TitledLap } from './races.ts'
import { STAGES } from './stages.ts'

function barOf(name: string, { ms, stages }: Lap['cpu']): Bar {
  return { name, total: ms, parts: stages.map(({ stage, ms }) => ({ name: stage, value: ms })) }
}

function groupOf({ title, cpu, gpu, agreement }: TitledLap, status: BackendStatus): BarGroup {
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

const invitation = (race: Race, status: BackendStatus) =>
  html`<section class="drop-zone">
    <p>The chart will appear here. ${race.invitation}, which takes under a minute.</p>
    <p>${aboutGpu(status)}</p>
  </section>`

@customElement('speed-view')
export default class SpeedView extends View {
  @state() accessor status: BackendStatus | null = null
  @state() accessor laps: TitledLap[] = []
  @state() accessor chosen: keyof typeof RACES = 'match'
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

  #run() {
    const race: Race = RACES[this.chosen]
    return this.#job.run('Timing', async ({ signal }) => {
      this.laps = []
      const library = await shelf.ready()
      this.course = race.describe(library)
      const onLap = (lap: TitledLap) => void (this.laps = [...this.laps, lap])
      await race.run({ library, isSoftware: !!this.status?.gpu?.software, signal, onLap })
    })
  }

  #choose(name: keyof typeof RACES): void {
    this.chosen = name
    this.laps = []
    this.#job.forget()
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
        ${button(status?.gpu === null ? 'Time the CPU' : 'Start the race', () => this.#run(), { icon: 'play', look: 'primary', disabled })}
      </div>
      <section class="card padded" aria-label="Settings">
        <fieldset class="row" ?disabled=${this.#job.isRunning}>
          ${segmented('Job', { match: 'Match', find: 'Find' }, this.chosen, (name) => this.#choose(name))}
          ${this.chosen === 'match' ? methodSettings() : ''}
        </fieldset>
        <div class="row">
          ${backendSwitch()}
          <p>${status && backendInUse(status)}</p>
        </div>
      </section>
      ${this.#job.render()}
      ${this.#job.renderUnfinished(`Only ${count(laps.length, 'size')} ${laps.length === 1 ? 'was' : 'were'} timed.`)}
      ${status && (laps.length > 0 ? this.#results(status) : invitation(RACES[this.chosen], status))}
    </div>`
  }

  #results(status: BackendStatus) {
    return html`<section class="card padded" aria-label="Times">
      <div>
        <h2>${RACES[this.chosen].heading}</h2>
        <p class="muted">${this.course} Medians, with one CPU thread. Shorter is better.</p>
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
