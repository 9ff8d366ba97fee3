import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { EXPERIMENTS, METHODS, runExperiment, thresholdTable } from '../../../evaluate.ts'
import type { MethodName } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, select } from '../../widgets/controls.ts'
import { count } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { View } from '../../widgets/view.ts'
import { experimentCard, thresholdCard } from './experiment-cards.ts'
import { METHOD_NAMES } from './portraits.ts'

const METHOD_CHOICES = METHOD_NAMES.map((name): [MethodName, string] => [name, METHODS[name].title])
/** The thesis used 12 tanks and 31 fish. */
const MODEL_CHOICES = [12, 31, 100].map((size): [number, string] => [size, String(size)])

@customElement('lab-experiments')
export class ExperimentsPart extends View {
  @state() accessor method: MethodName = 'sks'
  @state() accessor models = 12
  @state() accessor cards: unknown[] = []
  /** What the cards were made on, which the user may since have changed. */
  @state() accessor course = ''
  readonly #job = new Task()

  constructor() {
    super()
    this.watch(this.#job)
  }

  #run() {
    return this.#job.run('Experimenting', async ({ signal, onProgress }) => {
      this.cards = []
      const { matcher, info, size } = await shelf.ready()
      const { method, models } = this
      const names = EXPERIMENTS.filter((name) => name !== 'sigma' || method === 'sks')
      const progress = (done: number, total: number) => onProgress(this.cards.length + done / total, names.length + 1)
      const options = { method, models, signal, onProgress: progress }
      const show = (card: unknown) => (this.cards = [...this.cards, card])
      this.course = `${METHODS[method].title}, with ${count(Math.min(models, size), 'shape')} from “${info.name}” as the models.`
      for (const name of names) show(experimentCard(name, method, await runExperiment(matcher, name, options)))
      show(thresholdCard(method, await thresholdTable(matcher, options)))
    })
  }

  override render() {
    return html`<section class="card padded" aria-label="Settings">
        <div class="row">
          ${select('Method', METHOD_CHOICES, this.method, (method) => (this.method = method))}
          ${select('Models', MODEL_CHOICES, this.models, (models) => (this.models = models))}
          <span class="spacer"></span>
          ${button('Run the experiments', () => this.#run(), { icon: 'play', look: 'primary', disabled: this.#job.isRunning })}
        </div>
      </section>
      ${this.#job.render()}
      ${this.#job.renderUnfinished(`Only ${count(this.cards.length, 'experiment')} ran to the end.`)}
      ${
        this.cards.length > 0
          ? html`<p class="muted">${this.course}</p>
              <div class="results-grid">${this.cards}</div>`
          : html`<div class="drop-zone">
              <p>
                These are the experiments of chapter 4 of Shetty’s thesis. Some of this library’s shapes become the
                models. Each is then distorted more and more, and matched against them all. The plots will appear here.
              </p>
            </div>`
      }`
  }
}
