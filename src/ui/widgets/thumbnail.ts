import { html } from 'lit'
import { guard } from 'lit/directives/guard.js'
import type { Outline } from '../../index.ts'
import { fitted, lookOf, roughPathData } from '../util/outline-path.ts'
import { isPacked, unpack, type Packed } from '../util/packed.ts'

function draw(outline: Outline | undefined) {
  return html`<svg class="thumbnail" viewBox="0 0 100 100" aria-hidden="true">
    <path class=${lookOf(outline)} d=${outline ? roughPathData(fitted(outline, 100, 0.16)) : ''} />
  </svg>`
}

/** A small picture of an outline, or an empty tile while that is on its way. */
export const thumbnail = (outline: Outline | Packed | undefined) =>
  html`${guard([outline], () => draw(outline && isPacked(outline) ? unpack(outline) : outline))}`
