import type {} from 'react'
import type { Matcher, MatchOptions, MatchResult, Point, ShapevoteError } from './index.ts'
import type { TidyDrawing } from './ui/pad/tidy-drawing.ts'

export type { TidyDrawing }

export interface ShapePadMatch extends MatchResult {
  /** False while the pen is still down. */
  final: boolean
}

export interface ShapePadEventMap {
  /** The library is open. */
  ready: Event
  match: CustomEvent<ShapePadMatch>
  /** The drawing has been replaced by its tidy form. */
  tidy: CustomEvent<TidyDrawing>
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
  /** Replaces the drawing with its best match, laid over it. Null, and no change, if nothing is like it. */
  tidy(): Promise<TidyDrawing | null>
  /** Takes back the last stroke, or a tidying. */
  undo(): void
  clear(): void
}

/** What the element takes in JSX. React passes `onmatch` and the like to `addEventListener`. */
export type ShapePadProps = Partial<Pick<ShapePadElement, 'library' | 'options' | 'strokes'>> & {
  [K in keyof ShapePadEventMap as `on${K}`]?: (event: ShapePadEventMap[K]) => void
}

type Pad = HTMLElementTagNameMap['shape-pad']
type PadRef = { current: Pad | null } | ((pad: Pad | null) => void)

// This names nothing of React's, so it is harmless where React is absent.
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'shape-pad': (this extends { div: infer Props } ? Omit<Props, 'ref'> : unknown) & ShapePadProps & { ref?: PadRef }
    }
  }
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
