import { html, nothing, svg } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import type { MatchResult, Outline } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { button, checkbox, select, slider } from '../../widgets/controls.ts'
import { count } from '../../util/format.ts'
import { attempt } from '../../state/notices.ts'
import { pathData, pathsOf, squareAround } from '../../util/outline-path.ts'
import { View } from '../../widgets/view.ts'
import { workspace, type Picture } from '../../state/workspace.ts'
import { goTo } from '../../state/navigation.ts'
import { correctPicture, pointOn } from '../../state/open-file.ts'

/** Numbers on more objects than this would hide the picture. */
const MOST_NUMBERED = 60
/** The height of an object's number, as a share of the picture's longer side. */
const NUMBER_SIZE = 0.028

/** To single precision, in which the Batch table keeps its outlines. */
function isSame(a: Outline, b: Outline): boolean {
  const [first, second] = [a, b].map((outline) => pathsOf(outline).flat(2))
  return first.length === second.length && first.every((value, i) => Math.fround(value) === Math.fround(second[i]))
}

/** The outline of each separate object in a picture, with its number. */
export function objectsLayer({ objects, width, height }: Picture) {
  if (objects.length < 2) return nothing
  const size = NUMBER_SIZE * Math.max(width, height)
  const numbers = objects.slice(0, MOST_NUMBERED).map((object, i) => {
    const box = squareAround(object, 0)
    return svg`<text x=${box.x + box.width / 2} y=${box.y + box.height / 2}>${i + 1}</text>`
  })
  return svg`<path class="objects" d=${objects.map(pathData).join('')} />
    <g class="numbers" font-size=${size} stroke-width=${size / 4}>${numbers}</g>`
}

/** Corrections to the outline found in a picture, and its objects one by one. */
@customElement('picture-tools')
export class PictureTools extends View {
  @state() accessor results: MatchResult[] = []
  #asked: unknown[] = []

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
    if (objects.length < 2 || !library?.size) return
    const results = await library.matcher.matchMany(objects, { ...workspace.options, k: 1 })
    if (question === this.#asked) this.results = results
  }

  override render() {
    const { picture, shape, handBack } = workspace.subject
    if (!picture) return nothing
    const { corrections, threshold, objects } = picture
    const range = { min: 0.02, max: 0.98, step: 0.01, value: corrections.threshold ?? threshold }
    return html`
      ${slider('Threshold', range, (threshold) => correctPicture({ ...corrections, threshold }))}
      ${checkbox('Invert', !!corrections.invert, (invert) => correctPicture({ threshold: corrections.threshold, invert }))}
      ${Object.keys(corrections).length > 0 ? button('Reset', () => correctPicture({}), { look: 'quiet' }) : nothing}
      ${objects.length > 1 ? this.#objects(picture) : nothing}
      ${handBack && button('Use this outline in Batch', () => handBack(shape!, corrections), { look: 'primary' })}
    `
  }

  #objects(picture: Picture) {
    const { objects, corrections } = picture
    const { subject } = workspace
    const current = objects.find((object) => isSame(object, subject.shape!)) ?? subject.shape!
    const choices = objects.map((object, i): [Outline, string] => {
      const result = this.results[i]
      return [object, result ? `${i + 1}: ${result.label ?? 'nothing like it'}` : `${i + 1}`]
    })
    if (!objects.includes(current)) choices.unshift([current, 'All together'])
    const tabulate = async () => (await goTo('batch')).receiveObjects!(subject.name, subject.shape!, picture)
    return html`${select('Object', choices, current, (object) => correctPicture({ ...corrections, at: pointOn(object) }))}
    ${subject.handBack ? nothing : button(`List all ${count(objects.length, 'object')}`, tabulate)}`
  }
}
