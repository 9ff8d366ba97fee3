import { html } from 'lit'
import { viewBox, type Box } from '../util/outline-path.ts'
import type { Pen } from './pen.ts'

/** The surface that the page and <shape-pad> draw on. `layers` is SVG, in the coordinates of `box`. */
export const drawingArea = (pen: Pen, box: Box, layers: unknown) =>
  html`<svg
    class="drawing-area"
    role="img"
    aria-label="Drawing area"
    viewBox=${viewBox(box)}
    @pointerdown=${pen}
    @pointermove=${pen}
    @pointerup=${pen}
    @pointercancel=${pen}
    @pointerleave=${pen}
  >
    ${layers}
  </svg>`
