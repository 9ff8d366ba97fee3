import { html, nothing, svg } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { guard } from 'lit/directives/guard.js'
import { shelf } from '../../state/libraries/shelf.ts'
import { drawingArea } from '../../pad/drawing-area.ts'
import { locate, Pen, SHEET } from '../../pad/pen.ts'
import { button, checkbox, slider } from '../../widgets/controls.ts'
import { choose } from '../../widgets/drop-zone.ts'
import { nextExample } from '../../state/examples.ts'
import { attempt } from '../../state/notices.ts'
import { lookOf, pathData, type Box } from '../../util/outline-path.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { View } from '../../widgets/view.ts'
import { workspace } from '../../state/workspace.ts'
import type { Answer } from './live-match.ts'
import { correctPicture, openFile } from '../../state/open-file.ts'
import { nearestPoint, overlay, underlay, type Layers } from './overlay.ts'
import { objectsLayer } from './picture-tools.ts'
import { Preview } from '../../widgets/preview.ts'

/** In CSS pixels: how near the pointer must be to the outline. */
const PROBE_REACH = 24
const LAYER_NAMES = { match: 'Match', pairs: 'Point pairs', curvature: 'Curvature' }

async function photograph(): Promise<void> {
  const photo = await (await import('./camera.ts')).takePhoto()
  if (photo) await openFile('photo.png', photo)
}

/** The drawing area, with its tools above and its legend below. */
@customElement('drawing-panel')
export class DrawingPanel extends View {
  @property({ attribute: false }) accessor answer: Answer | null = null
  @property({ attribute: false }) accessor onFiles!: (files: PickedFile[]) => unknown
  @property({ attribute: false }) accessor onPen!: (isDown: boolean) => void
  @state() accessor layers: Layers = { match: true, pairs: true, curvature: true }
  /** The contour point whose segments are shown. */
  @state() accessor probe: number | null = null
  readonly #preview = new Preview(this)
  readonly #pen = new Pen({
    onStroke: (stroke, isNew) => {
      this.onPen(true)
      workspace.draw(stroke, isNew)
    },
    onLift: () => this.onPen(false),
    onHover: (event) => this.#pointAt(event),
    onTap: (event) => {
      const { origin, picture } = workspace.subject
      const { point } = locate(event, this.#box)
      if (picture) attempt(() => correctPicture({ ...picture.corrections, at: point }))
      else if (origin === 'drawing') workspace.draw([point], true)
      else this.#pointAt(event)
    },
  })

  constructor() {
    super()
    this.watch(workspace, () => (this.probe = null))
  }

  get #box(): Box {
    return workspace.subject.picture ?? SHEET
  }

  #pointAt(event: PointerEvent | null): void {
    const place = event && locate(event, this.#box)
    this.probe = place && this.answer && nearestPoint(this.answer.contour, place.point, PROBE_REACH * place.unit)
  }

  override render() {
    const { shape, picture } = workspace.subject
    const { answer, layers } = this
    const probe = this.probe !== null && this.probe < (answer?.contour.curvature.length ?? 0) ? this.probe : null
    const drawn = svg`
      ${this.#preview.layer(picture)}
      ${answer && guard([answer, layers], () => underlay(answer, layers))}
      ${shape && svg`<path class="ink ${lookOf(shape)}" d=${guard([shape], () => pathData(shape))} />`}
      ${answer && guard([answer, layers, probe], () => overlay(answer, layers, probe))}
      ${picture && guard([picture], () => objectsLayer(picture))}`
    return html`
      ${this.#tools()}
      <div class="sheet ${picture ? 'with-picture' : ''}">
        ${drawingArea(this.#pen, this.#box, drawn)}
        <p class="hint ${shape ? '' : 'alone'}">${this.#hint(probe)}</p>
      </div>
      ${picture ? html`<picture-tools class="row strip"></picture-tools>` : nothing} ${this.#legend(probe)}
    `
  }

  #hint(probe: number | null): string {
    const { origin, name, shape, picture } = workspace.subject
    if (probe !== null)
      return `Curvature ${this.answer!.contour.curvature[probe].toFixed(2)}, from two straight segments`
    if (!shape) return 'Draw a shape here, or drop or paste a picture'
    if (origin === 'example') return 'An example. Draw over it, or drop a picture.'
    const objects = picture?.objects.length ?? 1
    return origin === 'file' ? `${name}${objects > 1 ? ` has ${objects} objects. Click one to match it.` : ''}` : ''
  }

  #tools() {
    const example = async () => workspace.show(await nextExample(await shelf.ready()))
    return html`<div class="row strip tools">
      ${button('Undo', () => workspace.undo(), { icon: 'undo', look: 'compact', disabled: !workspace.canUndo })}
      ${button('Clear', () => workspace.clear(), { icon: 'clear', look: 'quiet' })}
      <span class="spacer"></span>
      ${button('Example', example, { icon: 'example', look: 'compact' })}
      ${button('Camera', photograph, { icon: 'camera', look: 'compact' })}
      ${button('Open pictures', () => choose('files', this.onFiles), { icon: 'picture', look: 'compact' })}
    </div>`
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
