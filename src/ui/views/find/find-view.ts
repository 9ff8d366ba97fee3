import { html } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import type { Point } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { Preview } from '../match/preview.ts'
import { button, segmented } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { count, milliseconds, percent } from '../../util/format.ts'
import { attempt } from '../../state/notices.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { Finder, type Finding } from './finder.ts'
import { findSettings } from './settings.ts'
import { colourOf, stage } from './stage.ts'
import './find.css'

const LAYERS = { picture: 'Picture', votes: 'Votes' }

@customElement('find-view')
export default class FindView extends View {
  @state() accessor layer: keyof typeof LAYERS = 'picture'
  /** The index of the find under the pointer. */
  @state() accessor pointed: number | null = null
  readonly #finder = new Finder()
  readonly #preview = new Preview(this)

  constructor() {
    super()
    this.watch(this.#finder, () => (this.pointed = null))
    this.watch(this.#finder.job)
    this.watch(shelf, () => shelf.current && attempt(() => this.#finder.refresh()))
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    if (files.length > 1) throw new Error('Find takes one picture at a time. Drop just one.')
    await this.#finder.open(files[0])
  }

  override render() {
    const { finding: all, options, job } = this.#finder
    const finding = all && { ...all, found: all.found.slice(0, options.maxMatches) }
    const showsVotes = this.layer === 'votes'
    const picture = this.#preview.layer(finding?.isPicture ? { ...finding.box, file: finding.picture.file } : undefined)
    const legend = showsVotes
      ? 'Bright where outline fragments agree on a shape’s centre'
      : 'Hidden parts are dashed. Click an object to count its like.'
    const pick = (at: Point) => attempt(() => this.#finder.pick(at))
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Find</h2>
          <p class="muted">Finds the library’s shapes in a picture, though they touch, overlap or run off the edge.</p>
        </div>
        <div class="row">
          ${button('Another example', () => this.#finder.open(), { icon: 'example' })}
          ${button('Open a picture', () => choose('file', this.receive), { icon: 'picture' })}
        </div>
      </div>
      <div class="finding">
        <section class="card padded scene" aria-label="Scene" aria-busy=${job.isRunning}>
          ${finding ? stage(finding, { picture, showsVotes, pointed: this.pointed, pick }) : html`<div class="stage"></div>`}
          <div class="row">
            ${segmented('Show', LAYERS, this.layer, (layer) => (this.layer = layer))}
            <span class="small">${legend}</span>
          </div>
          ${job.render()}
        </section>
        <section class="card padded finds" aria-label="Finds">
          <div aria-live="polite">${this.#summary(all)}</div>
          ${finding?.found.length ? this.#table(finding) : ''}
        </section>
        ${findSettings(this.#finder)}
      </div>
    </div>`
  }

  #summary(finding: Finding | null) {
    if (shelf.current?.size === 0 && !finding?.specimen)
      return html`<h2>The library is empty</h2>
        <p class="muted">Add shapes under Library, or open a picture and click an object to count its like.</p>`
    if (!finding) return html`<h2>${this.#finder.job.isRunning || !shelf.current ? 'Searching…' : 'No result'}</h2>`
    const { found, picture, ms } = finding
    const { maxMatches } = this.#finder.options
    return html`<h2>${found.length > 0 ? `${count(found.length, 'shape')} found` : 'Nothing found'}</h2>
      <p class="muted">${picture.path}, in ${milliseconds(ms)}</p>
      ${found.length > maxMatches ? html`<p class="muted">Showing the best ${maxMatches}.</p>` : ''}
      ${found.length === 0 ? html`<p class="muted">Click an object to look for its like, or lower the least score.</p>` : ''}`
  }

  #table({ found }: Finding) {
    return html`<div class="scrolls" tabindex="0" role="group" aria-label="List of finds">
      <table @pointerleave=${() => (this.pointed = null)}>
        <thead>
          <tr>
            ${['Label', 'Score', 'Seen', 'Angle'].map((heading) => html`<th scope="col">${heading}</th>`)}
          </tr>
        </thead>
        <tbody class="number">
          ${found.map(
            ({ label, score, visible, pose }, i) =>
              html`<tr @pointerenter=${() => (this.pointed = i)}>
                <td><i style="background: ${colourOf(i)}"></i>${label}</td>
                <td>${score.toFixed(2)}</td>
                <td>${percent(visible)}</td>
                <td>${Math.round(pose.angle) || 0}°${pose.mirrored ? html`<abbr title="mirrored">⇋</abbr>` : ''}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`
  }
}
