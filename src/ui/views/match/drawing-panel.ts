import { html, nothing, svg } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { classMap } from 'lit/directives/class-map.js'
import { guard } from 'lit/directives/guard.js'
import { drawingArea } from '../../pad/drawing-area.ts'
import { locate, Pen, type Place } from '../../pad/pen.ts'
import { correctPicture } from '../../state/corrections.ts'
import { workspace } from '../../state/workspace.ts'
import { lookOf, pathData, type Box } from '../../util/outline-path.ts'
import { checkbox, slider } from '../../widgets/controls.ts'
import { Preview } from '../../widgets/preview.ts'
import { Sketcher } from '../../widgets/sketcher.ts'
import { View } from '../../widgets/view.ts'
import type { Answer } from './answer.ts'
import type { CameraMatch } from './camera-match.ts'
import { objectsLayer } from './object-numbers.ts'
import { nearestPoint } from './contour.ts'
import { overlay, underlay, type Layers } from './overlay.ts'
import './picture-tools.ts'
import { sheetActions, sheetTools } from './sheet-tools.ts'

/** In CSS pixels: how near the pointer must be to the outline. */
const PROBE_REACH = 24
const LAYER_NAMES = { match: 'Match', pairs: 'Point pairs', curvature: 'Curvature' }

/** The drawing area, with its tools above and its legend below. */
@customElement('drawing-panel')
export class DrawingPanel extends View {
  @property({ attribute: false }) accessor answer: Answer | null = null
  /** While the camera is on. It changes from frame to frame, though it stays the same object. */
  @property({ attribute: false, hasChanged: () => true }) accessor live: CameraMatch | null = null
  @property({ attribute: false }) accessor onCamera!: () => Promise<void>
  @property({ attribute: false }) accessor onPen!: (isDown: boolean) => void
  @state() accessor layers: Layers = { match: true, pairs: true, curvature: true }
  /** The contour point whose segments are shown. */
  @state() accessor probe: number | null = null
  readonly #preview = new Preview(this)
  readonly #sketcher = new Sketcher(this, {
    onPress: () => this.onPen(true),
    onLift: () => this.onPen(false),
    onHover: (event) => this.#pointAt(event),
    onTap: (place) => this.#tap(place),
  })
  /** Over the camera's picture, a tap picks an object and nothing draws. */
  readonly #pointer = new Pen({
    isGuarded: () => true,
    onStroke() {},
    onTap: (place) => this.live!.aimAt(locate(place, this.#box).point),
  })

  constructor() {
    super()
    this.watch(workspace.history)
    this.watch(workspace, () => (this.probe = null))
  }

  get #box(): Box {
    return this.live?.camera.box ?? workspace.subject.picture ?? this.#sketcher.box
  }

  #tap(place: Place): void {
    const { picture } = workspace.subject
    if (!picture) return this.#pointAt(place)
    correctPicture({ at: locate(place, picture).point }, 'the choice of object')
  }

  #pointAt(place: Place | null): void {
    const found = place && locate(place, this.#box)
    this.probe = found && this.answer && nearestPoint(this.answer.contour, found.point, PROBE_REACH * found.unit)
  }

  override render() {
    const { answer, layers, live } = this
    const { shape, picture } = live ? { shape: answer?.shape, picture: undefined } : workspace.subject
    const probe = this.probe !== null && this.probe < (answer?.contour.curvature.length ?? 0) ? this.probe : null
    const drawn = svg`
      ${this.#preview.layer(picture)}
      ${answer && guard([answer, layers], () => underlay(answer, layers))}
      ${shape && svg`<path class="ink ${lookOf(shape)}" d=${guard([shape], () => pathData(shape))} />`}
      ${answer && guard([answer, layers, probe], () => overlay(answer, layers, probe))}
      ${picture && guard([picture.objects], () => objectsLayer(picture.objects, picture))}`
    const looks = { 'with-picture': !!(picture ?? live), guarded: !!live || this.#sketcher.isGuarded }
    return html`
      ${sheetTools(this.onCamera, !!live)}
      <div class="sheet ${classMap(looks)}">
        <div class="surface">
          ${live?.camera.video} ${drawingArea(live ? this.#pointer : this.#sketcher.pen, this.#box, drawn)}
        </div>
        <p class="hint ${shape || live ? '' : 'alone'}">${this.#hint(probe)}</p>
        ${sheetActions(live)}
      </div>
      ${picture ? html`<picture-tools class="row strip"></picture-tools>` : nothing} ${this.#legend(probe)}
    `
  }

  #hint(probe: number | null): string {
    const { origin, name, shape, picture } = workspace.subject
    if (probe !== null)
      return `Curvature ${this.answer!.contour.curvature[probe].toFixed(2)}, from two straight segments`
    if (this.live) {
      const rate = Math.round(this.live.camera.framesPerSecond)
      return rate ? `Click an object to follow it. ${rate} frames a second` : 'Starting the camera…'
    }
    if (!shape) return 'Draw a shape here, or drop or paste a picture'
    if (origin === 'example') return 'An example. Draw over it, or drop a picture.'
    const objects = picture?.objects.length ?? 1
    if (objects > 1) return `${name} has ${objects} objects. Click one to match it.`
    if (origin !== 'file') return ''
    return matchMedia('(pointer: coarse)').matches ? `${name}. Clear it to draw.` : name
  }

  #legend(probe: number | null) {
    const { answer, layers } = this
    const names = (Object.keys(layers) as (keyof Layers)[]).filter(
      (name) => name !== 'pairs' || workspace.options.method !== 'sks',
    )
    const range = { min: 0, max: (answer?.contour.curvature.length ?? 1) - 1, step: 1, value: probe ?? 0 }
    return html`<div class="row strip legend">
      ${names.map(
        (name) =>
          html`<span class="layer ${name}-layer">
            ${checkbox(LAYER_NAMES[name], layers[name], (on) => (this.layers = { ...layers, [name]: on }))}
            ${name === 'curvature' ? html`<span class="scale">concave<i></i>convex</span>` : nothing}
          </span>`,
      )}
      <span class="spacer"></span>
      <span @focusout=${() => (this.probe = null)}
        >${slider('Step along the outline', range, (i) => (this.probe = i))}</span
      >
      <span class="unseen" aria-live="polite"
        >${probe !== null && this.matches(':focus-within') ? this.#hint(probe) : ''}</span
      >
    </div>`
  }
}
