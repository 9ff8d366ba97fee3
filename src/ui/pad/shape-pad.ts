import { css, html, LitElement, svg, type PropertyValues } from 'lit'
import { property } from 'lit/decorators.js'
import type { ShapePadElement, ShapePadEventMap } from '../../element.ts'
import { createMatcher, type Matcher, type Point } from '../../index.ts'
import { fetchLibrary } from '../io/fetch-library.ts'
import { oneAtATime } from '../util/one-at-a-time.ts'
import { pathData } from '../util/outline-path.ts'
import { drawingArea } from './drawing-area.ts'
import { locate, Pen, SHEET } from './pen.ts'
import { tidyDrawing, type TidyDrawing } from './tidy-drawing.ts'

export class ShapePad extends LitElement implements ShapePadElement {
  static override styles = css`
    :host {
      position: relative;
      display: block;
      max-width: 400px;
      aspect-ratio: 1;
      border: 1px solid #8888;
      border-radius: 12px;
    }
    :host([hidden]) {
      display: none;
    }
    svg {
      position: absolute;
      width: 100%;
      height: 100%;
      cursor: crosshair;
      touch-action: none;
      user-select: none;
    }
    path {
      fill: none;
      stroke: var(--shape-pad-ink, currentColor);
      stroke-width: var(--shape-pad-ink-width, 3px);
      stroke-linecap: round;
      stroke-linejoin: round;
      vector-effect: non-scaling-stroke;
    }
    div {
      position: absolute;
      inset: 8px 8px auto auto;
    }
    button {
      padding: 4px 10px;
      border: 1px solid #8888;
      border-radius: 8px;
      background: none;
      color: inherit;
      font: inherit;
    }
    button:disabled {
      opacity: 0.4;
    }
  `

  @property() accessor library = ''
  @property({ type: Object }) accessor options: ShapePadElement['options'] = {}
  @property({ attribute: false }) accessor strokes: Point[][] = []
  matcher: Matcher | null = null
  /** The latest tidying, and the strokes that it replaced. */
  #tidied?: { after: TidyDrawing; before: Point[][] }
  /** The strokes that nothing in the library is like. */
  #untidy?: Point[][]
  #loading = new AbortController()
  readonly #pen = new Pen({
    onStroke: (stroke, isNew) => (this.strokes = [...(isNew ? this.strokes : this.strokes.slice(0, -1)), stroke]),
    onTap: (event) => (this.strokes = [...this.strokes, [locate(event, SHEET).point]]),
    onLift: () => this.#match(),
  })

  undo(): void {
    const rest = this.strokes.slice(0, -1)
    const tidy = this.#tidied?.after.strokes
    // Undoing a later stroke comes back to the very strokes that were tidied, so that the tidying can be undone next.
    const isBack = rest.length === tidy?.length && rest.every((stroke, i) => stroke === tidy[i])
    this.strokes = this.#isTidy ? this.#tidied!.before : isBack ? tidy : rest
  }

  async tidy(): Promise<TidyDrawing | null> {
    const { matcher, strokes } = this
    if (this.#isTidy) return this.#tidied!.after
    if (!matcher || strokes.length === 0) return null
    const after = await tidyDrawing(matcher, { strokes }, this.options)
    if (strokes !== this.strokes) return null
    if (after) {
      this.#tidied = { after, before: strokes }
      this.strokes = after.strokes
      this.#fire('tidy', after)
    } else this.#untidy = strokes
    this.requestUpdate()
    return after
  }

  get #isTidy(): boolean {
    return this.strokes === this.#tidied?.after.strokes
  }

  /** A button's work, whose failure has no caller to go to. */
  #reporting(work: () => Promise<unknown>) {
    return () => work().catch((error) => this.#fire('failure', error))
  }

  clear(): void {
    this.strokes = []
  }

  override connectedCallback(): void {
    super.connectedCallback()
    if (this.hasUpdated) this.#open()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#close()
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('library')) this.#open()
    if (changed.get('strokes')?.length && this.strokes.length === 0) this.#fire('clear')
    this.#match()
  }

  #close(): void {
    this.#loading.abort()
    this.matcher?.dispose()
    this.matcher = null
  }

  async #open(): Promise<void> {
    this.#close()
    if (!this.library || !this.isConnected) return
    const { signal } = (this.#loading = new AbortController())
    try {
      const matcher = await createMatcher({ library: await fetchLibrary(this.library) })
      if (signal.aborted) return await matcher.dispose()
      this.matcher = matcher
      this.#untidy = undefined
      this.requestUpdate()
      this.#fire('ready')
      this.#match()
    } catch (error) {
      if (!signal.aborted) this.#fire('failure', error)
    }
  }

  readonly #match = oneAtATime(async () => {
    const { matcher, strokes } = this
    if (!matcher || strokes.length === 0) return
    const final = !this.#pen.isDown
    // While the pen is down, an answer about a shorter form of the stroke is still news.
    const isCurrent = () => matcher === this.matcher && (strokes === this.strokes || (!final && this.#pen.isDown))
    try {
      // A stroke that is still being drawn is not searched for as part of a shape.
      const result = await matcher.match({ strokes }, final ? this.options : { partial: false, ...this.options })
      if (isCurrent()) this.#fire('match', { ...result, final })
    } catch (error) {
      if (final && isCurrent()) this.#fire('failure', error)
    }
  })

  #fire(type: keyof ShapePadEventMap, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }))
  }

  override render() {
    const isEmpty = this.strokes.length === 0
    const canTidy = !isEmpty && this.matcher && this.strokes !== this.#untidy
    const tidy = this.#reporting(() => this.tidy())
    const copy = this.#reporting(async () => navigator.clipboard.writeText(this.#tidied!.after.svg))
    return html`${drawingArea(this.#pen, SHEET, svg`<path d=${pathData({ strokes: this.strokes })} />`)}
      <div part="tools">
        <button part="button tidy" ?disabled=${!canTidy} @click=${this.#isTidy ? copy : tidy}>
          ${this.#isTidy ? html`<slot name="copy">Copy SVG</slot>` : html`<slot name="tidy">Tidy</slot>`}
        </button>
        <button part="button" ?disabled=${isEmpty} @click=${this.undo}><slot name="undo">Undo</slot></button>
        <button part="button" ?disabled=${isEmpty} @click=${this.clear}><slot name="clear">Clear</slot></button>
      </div>`
  }
}
