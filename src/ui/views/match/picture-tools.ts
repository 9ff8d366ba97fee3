import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import type { MatchResult, Outline } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, checkbox, select, slider } from '../../widgets/controls.ts'
import { count } from '../../util/format.ts'
import { attempt } from '../../state/notices.ts'
import { pathsOf } from '../../util/outline-path.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Picture } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { correctPicture } from '../../state/corrections.ts'
import { pointOn } from '../../state/open-file.ts'

/** To single precision, in which the Batch table keeps its outlines. */
function isSame(a: Outline, b: Outline): boolean {
  const [first, second] = [a, b].map((outline) => pathsOf(outline).flat(2))
  return first.length === second.length && first.every((value, i) => Math.fround(value) === Math.fround(second[i]))
}

/** Corrections to the outline found in a picture, and its objects one by one. */
@customElement('picture-tools')
export class PictureTools extends View {
  @state() accessor results: MatchResult[] = []
  #asked: unknown[] = []
  #stop = new AbortController()
  #isSliding = false

  constructor() {
    super()
    for (const model of [workspace, shelf]) this.watch(model, () => attempt(() => this.#classifyObjects()))
  }

  async #classifyObjects(): Promise<void> {
    const [objects = [], library] = [workspace.subject.picture?.objects, shelf.current]
    const question = [objects, library, library?.revision, workspace.options]
    if (question.every((part, i) => part === this.#asked[i])) return
    this.#asked = question
    this.results = []
    this.#stop.abort()
    if (objects.length < 2 || !library?.size) return
    const { signal } = (this.#stop = new AbortController())
    try {
      const results = await library.matcher.matchMany(objects, { ...workspace.options, k: 1, signal })
      if (!signal.aborted) this.results = results
    } catch (error) {
      if (!signal.aborted) throw error
    }
  }

  override render() {
    const { picture, shape, handBack } = workspace.subject
    if (!picture) return nothing
    const { corrections, applied, threshold, objects, doubt } = picture
    const range = { min: 0.02, max: 0.98, step: 0.01, value: corrections.threshold ?? threshold }
    const slide = (threshold: number) => {
      correctPicture({ threshold }, this.#isSliding ? null : 'the threshold')
      this.#isSliding = true
    }
    // The objects of an inverted picture are other ones.
    const invert = (on: boolean) => correctPicture({ invert: on || undefined, at: undefined }, 'Invert')
    const reset = () => correctPicture({ threshold: undefined, invert: undefined, at: undefined }, 'Reset')
    return html`
      ${doubt && html`<p class="doubt" role="status">${doubt}</p>`}
      <span @change=${() => (this.#isSliding = false)}>${slider('Threshold', range, slide)}</span>
      ${checkbox('Invert', !!corrections.invert, invert)}
      ${button('Reset', reset, { look: 'quiet', disabled: Object.keys(corrections).length === 0 })}
      ${objects.length > 1 ? this.#objects(picture) : nothing}
      ${handBack && button('Use this outline in Batch', () => handBack(shape!, applied), { look: 'primary', disabled: applied !== corrections })}
    `
  }

  #objects(picture: Picture) {
    const { objects } = picture
    const { subject } = workspace
    const current = objects.find((object) => isSame(object, subject.shape!)) ?? subject.shape!
    const choices = objects.map((object, i): [Outline, string] => {
      const result = this.results[i]
      return [object, result ? `${i + 1}: ${result.label ?? 'nothing like it'}` : `${i + 1}`]
    })
    if (!objects.includes(current)) choices.unshift([current, 'All together'])
    const tabulate = async () => (await goTo('batch')).receiveObjects!(subject.name, subject.shape!, picture)
    return html`${select('Object', choices, current, (object) => correctPicture({ at: pointOn(object) }, 'the choice of object'))}
    ${subject.handBack ? nothing : button(`List all ${count(objects.length, 'object')}`, tabulate)}`
  }
}
