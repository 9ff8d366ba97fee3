import type { Matcher, MatchOptions, MatchResult, Point, ShapevoteError } from './index.ts'

export interface ShapePadMatch extends MatchResult {
  /** False while the pen is still down. */
  final: boolean
}

export interface ShapePadEventMap {
  /** The library is open. */
  ready: Event
  match: CustomEvent<ShapePadMatch>
  /** The last stroke has gone. */
  clear: Event
  /** The library could not be opened, or the drawing could not be matched. */
  failure: CustomEvent<ShapevoteError>
}

/** A surface to draw on, which matches the drawing against a library as the pen moves. */
export interface ShapePadElement extends HTMLElement {
  /** The URL of a library file. Also an attribute. */
  library: string
  /** As for `match`. Also an attribute, in JSON. */
  options: Omit<MatchOptions, 'signal'>
  /** Null until `ready`, and once the element has left the document. */
  readonly matcher: Matcher | null
  /** Setting it draws the strokes and matches them. The middle of the pad is a square from 0 to 500. */
  strokes: Point[][]
  undo(): void
  clear(): void
}

declare global {
  interface HTMLElementTagNameMap {
    'shape-pad': {
      addEventListener<K extends keyof ShapePadEventMap>(
        type: K,
        listener: (event: ShapePadEventMap[K]) => void,
        options?: boolean | AddEventListenerOptions,
      ): void
    } & ShapePadElement
  }
}

/** Registers <shape-pad>. It does nothing on a server, or if the element is already registered. */
export async function defineShapePad(): Promise<void> {
  if (typeof document === 'undefined') return
  const { ShapePad } = await import('./ui/pad/shape-pad.ts')
  if (!customElements.get('shape-pad')) customElements.define('shape-pad', ShapePad)
}
