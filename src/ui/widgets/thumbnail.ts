import { html } from 'lit'
import { guard } from 'lit/directives/guard.js'
import type { Outline } from '../../index.ts'
import { fitted, lookOf, roughPathData } from '../util/outline-path.ts'

/** A small picture of an outline, or an empty tile while that is on its way. */
export const thumbnail = (outline: Outline | undefined) =>
  html`<svg class="thumbnail" viewBox="0 0 100 100" aria-hidden="true">
    <path
      class=${lookOf(outline)}
      d=${guard([outline], () => (outline ? roughPathData(fitted(outline, 100, 0.16)) : ''))}
    />
  </svg>`
