import { html, nothing } from 'lit'
import { customElement } from 'lit/decorators.js'
import type { TraceResult } from '../../../index.ts'
import { SHEET } from '../../pad/pen.ts'
import { button } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { percent } from '../../util/format.ts'
import { fitted } from '../../util/outline-path.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { EDGES, pictureSettings, tracerSettings } from './settings.ts'
import { legend, stage } from './stage.ts'
import { Tracer } from './tracer.ts'
import './trace.css'

const MARGIN = 0.1

function verdictOf({ closed, outline }: TraceResult): string {
  if (closed) return 'The outline closes'
  return outline.length > 0 ? 'It does not close' : 'No edges to follow'
}

async function matchOutline({ outline }: TraceResult): Promise<void> {
  workspace.show({ origin: 'file', name: 'traced outline', shape: fitted({ rings: [outline] }, SHEET.width, MARGIN) })
  await goTo('match')
}

@customElement('trace-view')
export default class TraceView extends View {
  readonly #tracer = new Tracer()
  #generation = workspace.generation

  constructor() {
    super()
    this.watch(this.#tracer)
    this.watch(this.#tracer.job)
    this.watch(workspace, () => {
      const isStale = this.#tracer.choices.like === 'workspace' && this.#generation !== workspace.generation
      this.#generation = workspace.generation
      if (isStale || !this.#tracer.inspection) void this.#tracer.choose({})
    })
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    if (files.length > 1) throw new Error('Trace takes one picture at a time. Drop just one.')
    // An example's shape says nothing of another picture.
    const { like, shape, file } = this.#tracer.choices
    await this.#tracer.choose({ file: files[0], like: !file && like === shape ? 'any' : like })
  }

  override render() {
    const tracer = this.#tracer
    const { inspection, take, job } = tracer
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Trace</h2>
          <p class="muted">Follows a broken or noisy outline step by step, guided by the shape that it looks for.</p>
        </div>
        ${button('Open a picture', () => choose('file', this.receive), { icon: 'picture' })}
      </div>
      <div class="tracing">
        <section class="card padded scene" aria-label="Edge map" aria-busy=${job.isRunning}>
          ${inspection ? stage(inspection, take) : html`<div class="stage"></div>`}
          <div class="row">
            ${legend}
            ${button('Replay', () => tracer.replay(), { icon: 'play', look: 'compact', disabled: !inspection })}
          </div>
          ${job.render()}
        </section>
        ${this.#result(inspection?.result)} ${pictureSettings(tracer)} ${tracerSettings(tracer)}
      </div>
    </div>`
  }

  #result(result?: TraceResult) {
    const figures = result?.outline.length && {
      'On edges': percent(result.support),
      Score: result.score.toFixed(2),
      'Off the Viterbi path': percent(result.hamming),
    }
    return html`<section class="card padded" aria-label="Result">
      <div aria-live="polite">
        <h2>${result ? verdictOf(result) : 'Tracing…'}</h2>
        <p class="muted">${result && EDGES[result.edges]}${figures ? `, looking ${result.depth} ahead` : nothing}</p>
      </div>
      <dl>
        ${Object.entries(figures || {}).map(
          ([name, value]) =>
            html`<div>
              <dt class="small">${name}</dt>
              <dd class="number">${value}</dd>
            </div>`,
        )}
      </dl>
      ${button('Match this outline', () => matchOutline(result!), { look: 'primary', disabled: !result?.closed })}
    </section>`
  }
}
