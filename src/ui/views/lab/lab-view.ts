import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { segmented } from '../../widgets/controls.ts'
import { openShapes } from '../../state/open-file.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { ExperimentsPart } from './experiments-part.ts'
import { MethodsPart } from './methods-part.ts'
import { StandingsPart } from './standings-part.ts'
import './lab.css'

const PARTS = { methods: 'Methods', experiments: 'Experiments', standings: 'Comparison' }
const PURPOSES = {
  methods: 'How each method sees one shape, and what it takes it for.',
  experiments: 'How far a shape can be turned, shaken, blurred or hidden before it is mistaken.',
  standings: 'How often each method is right on this library, and how long it takes.',
}

@customElement('lab-view')
export default class LabView extends View {
  @state() accessor shown: keyof typeof PARTS = 'methods'
  readonly #parts = { methods: new MethodsPart(), experiments: new ExperimentsPart(), standings: new StandingsPart() }

  override receive = (files: PickedFile[]): Promise<void> => {
    this.shown = 'methods'
    return openShapes(files)
  }

  override render() {
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Lab</h2>
          <p class="muted">${PURPOSES[this.shown]}</p>
        </div>
        ${segmented('Show', PARTS, this.shown, (part) => (this.shown = part))}
      </div>
      ${this.#parts[this.shown]}
    </div>`
  }
}
