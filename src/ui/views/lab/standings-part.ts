import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { compareMethods, METHODS, type Standing } from '../../../evaluate.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, select } from '../../widgets/controls.ts'
import { count, percent } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { freedomSettings } from '../../widgets/match-settings.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import { resultCard } from './experiment-cards.ts'
import { METHOD_NAMES } from './portraits.ts'
import './scatter.ts'
import { roughly } from './time.ts'

const QUERY_CHOICES: [number, string][] = [
  [20, '20'],
  [50, '50'],
  [200, '200'],
  [Infinity, 'All'],
]

const table = (standings: Standing[]) =>
  html`<table class="number">
    <thead>
      <tr>
        <th>Method</th>
        <th>Right</th>
        <th>Time</th>
      </tr>
    </thead>
    <tbody>
      ${standings.map(
        ({ method, accuracy, msPerQuery }, i) =>
          html`<tr>
            <th scope="row"><b>${i + 1}</b> ${METHODS[method].title}</th>
            <td>${percent(accuracy)}</td>
            <td>${roughly(msPerQuery)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`

@customElement('lab-standings')
export class StandingsPart extends View {
  @state() accessor queries = 50
  @state() accessor standings: Standing[] = []
  @state() accessor libraryName = ''
  readonly #job = new Task()

  constructor() {
    super()
    this.watch(this.#job)
    this.watch(workspace)
  }

  #run() {
    return this.#job.run('Comparing', async (hooks) => {
      this.standings = []
      const { matcher, info } = await shelf.ready()
      const { rotation, mirror } = workspace.options
      this.libraryName = info.name
      const onMethod = (standing: Standing) => (this.standings = [...this.standings, standing])
      await compareMethods(matcher, { ...hooks, rotation, mirror, queries: this.queries, onMethod })
    })
  }

  override render() {
    return html`<section class="card padded" aria-label="Settings">
        <div class="row">
          ${select('Queries', QUERY_CHOICES, this.queries, (queries) => (this.queries = queries))} ${freedomSettings()}
          <span class="spacer"></span>
          ${button('Compare the methods', () => this.#run(), { icon: 'play', look: 'primary', disabled: this.#job.isRunning })}
        </div>
      </section>
      ${this.#job.render()}
      ${this.#job.renderUnfinished(`Only ${this.standings.length} of the ${METHOD_NAMES.length} methods were compared.`)}
      ${
        this.standings.length > 0
          ? this.#results()
          : html`<div class="drop-zone">
              <p>
                Every method is given the same shapes from this library, and looks for each one’s nearest among the
                others. It is right where that has the same label. The chart will appear here.
              </p>
            </div>`
      }`
  }

  #results() {
    const ranked = this.standings.toSorted((a, b) => b.accuracy - a.accuracy || a.msPerQuery - b.msPerQuery)
    const lesson = `${count(ranked[0].queries, 'shape')} from “${this.libraryName}”, each matched against all the others. Higher and further left is better.`
    const body = html`<div class="standings"><lab-scatter .standings=${ranked}></lab-scatter>${table(ranked)}</div>`
    return resultCard(
      'Accuracy against time',
      lesson,
      'methods',
      this.#job.outcome === 'finished' ? ranked : null,
      body,
    )
  }
}
