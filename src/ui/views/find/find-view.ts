import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import type { Box, Point } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { Camera } from '../../widgets/camera.ts'
import { Preview } from '../../widgets/preview.ts'
import { button, segmented } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { milliseconds } from '../../util/format.ts'
import { attempt } from '../../state/notices.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { Finder } from './finder.ts'
import { Live } from './live.ts'
import { Picking } from './picking.ts'
import { table, tally } from './results.ts'
import { findSettings } from './settings.ts'
import { stage } from './stage.ts'
import './find.css'

const LAYERS = { picture: 'Picture', votes: 'Votes' }

@customElement('find-view')
export default class FindView extends View {
  @state() accessor layer: keyof typeof LAYERS = 'picture'
  /** The index of the find under the pointer. */
  @state() accessor pointed: number | null = null
  readonly #finder = new Finder()
  readonly #live = new Live()
  readonly #camera = new Camera(this, (frame, signal) => this.#live.see(frame, { ...this.#finder.options, signal }))
  readonly #preview = new Preview(this)
  readonly #picking = new Picking(this, (where) => attempt(() => this.#pick(where)))

  constructor() {
    super()
    this.watch(this.#finder, () => (this.pointed = null))
    this.watch(this.#finder.job)
    this.watch(shelf, () => shelf.current && attempt(() => this.#finder.refresh()))
  }

  override receive = async (files: PickedFile[]): Promise<void> => {
    if (files.length > 1) throw new Error('Find takes one picture at a time. Drop just one.')
    await this.#open(files[0])
  }

  #open(picture?: PickedFile): Promise<void> {
    this.#camera.stop()
    return this.#finder.open(picture)
  }

  #pick(where?: Point | Box): Promise<void> {
    return (this.#camera.isOn ? this.#live : this.#finder).pick(where)
  }

  async #toggleCamera(): Promise<void> {
    if (this.#camera.isOn) return this.#camera.stop()
    this.#live.finding = this.pointed = null
    this.#live.reset(null)
    await this.#camera.start()
  }

  override render() {
    const { finding: still, options, job } = this.#finder
    const isLive = this.#camera.isOn
    const { finding: all, specimen } = isLive ? this.#live : this.#finder
    const finding = all && { ...all, found: all.found.slice(0, options.maxMatches) }
    const showsVotes = this.layer === 'votes'
    const preview = this.#preview.layer(still?.isPicture ? { ...still.box, file: still.picture.file } : undefined)
    const layers = {
      picture: isLive ? this.#camera.video : preview,
      showsVotes,
      pointed: this.pointed,
      picking: this.#picking,
    }
    const legend = showsVotes
      ? 'Bright where the edges agree on a shape’s centre'
      : 'Click an object, or drag a box round one, to count its like. Hidden parts are dashed.'
    const lookFor = (isLike: boolean) =>
      isLike ? this.#pick() : isLive ? this.#live.reset(null) : this.#finder.useLibrary()
    return html`<div class="document">
      <div class="heading">
        <div>
          <h2>Find</h2>
          <p class="muted">Finds and counts shapes in any picture, though they touch, overlap or lie in clutter.</p>
        </div>
        <div class="row">
          ${button('Another example', () => this.#open(), { icon: 'example' })}
          ${button('Open a picture', () => choose('file', this.receive), { icon: 'picture' })}
          ${button(isLive ? 'Stop the camera' : 'Camera', () => this.#toggleCamera(), { icon: isLive ? 'stop' : 'camera' })}
        </div>
      </div>
      <div class="finding">
        <section class="card padded scene" aria-label="Scene" aria-busy=${job.isRunning}>
          ${finding ? stage(finding, layers) : html`<div class="stage">${isLive ? this.#camera.video : nothing}</div>`}
          <div class="row">
            ${segmented('Show', LAYERS, this.layer, (layer) => (this.layer = layer))}
            <span class="small">${legend}</span>
          </div>
          ${isLive ? nothing : job.render()}
        </section>
        <section class="card padded finds" aria-label="Finds">
          <div aria-live=${isLive ? 'off' : 'polite'}>${isLive ? this.#liveSummary() : this.#summary()}</div>
          ${!isLive && finding?.found.length ? table(finding.found, (index) => (this.pointed = index)) : nothing}
        </section>
        ${findSettings(this.#finder, specimen !== null, lookFor)}
      </div>
    </div>`
  }

  #liveSummary() {
    const { finding, specimen } = this.#live
    if (!finding) return html`<h2>Starting the camera…</h2>`
    return html`${tally(finding, specimen !== null)}
      <p class="muted">Live, at ${Math.round(this.#camera.framesPerSecond)} frames a second</p>`
  }

  #summary() {
    const { finding, job, options } = this.#finder
    if (shelf.current?.size === 0 && !finding?.specimen)
      return html`<h2>The library is empty</h2>
        <p class="muted">Add shapes under Library, or open a picture and click an object to count its like.</p>`
    if (!finding) return html`<h2>${job.isRunning || !shelf.current ? 'Searching…' : 'No result'}</h2>`
    const { found, picture, specimen, ms } = finding
    const notes = [
      found.length > options.maxMatches && `Showing the best ${options.maxMatches}.`,
      found.length === 0 && 'Click an object or drag a box round one, or lower the least score.',
      found.length === 1 && specimen && 'If it touches another, the two were taken as one. Try one that lies alone.',
    ]
    return html`${tally(finding, specimen !== null)}
      <p class="muted">${picture.path}, in ${milliseconds(ms)}</p>
      ${notes.map((note) => (note ? html`<p class="muted">${note}</p>` : nothing))}`
  }
}
