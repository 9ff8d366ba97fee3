import { html } from 'lit'
import { checkbox, segmented, select, slider } from '../../widgets/controls.ts'
import { percent } from '../../util/format.ts'
import type { Finder } from './finder.ts'

const TARGETS = { library: 'Library', object: 'One object' }
const COUNTS = [1, 2, 3, 5, 10, 20, 50, 100]
const SCALES = [0.1, 0.25, 0.5, 0.8, 0.9, 1, 1.1, 1.25, 2, 4, 10]

const choices = (values: number[], unit: string) => values.map((value): [number, string] => [value, `${value}${unit}`])

export function findSettings(finder: Finder, isLike: boolean, lookFor: (isLike: boolean) => unknown) {
  const { minScore, maxMatches, maxOverlap, angle, scale, mirror, invert } = finder.options
  const [least, most] = scale
  const turn = angle[1]
  return html`<section class="card padded options" aria-label="Options">
    ${segmented('Look for', TARGETS, isLike ? 'object' : 'library', (target) => lookFor(target === 'object'))}
    ${slider('Least score', { min: 0.05, max: 0.95, step: 0.05, value: minScore, text: minScore.toFixed(2) }, (value) => finder.set({ minScore: value }))}
    ${slider('Overlap', { min: 0, max: 1, step: 0.05, value: maxOverlap, text: percent(maxOverlap) }, (value) => finder.set({ maxOverlap: value }))}
    ${slider('Angle', { min: 0, max: 180, step: 5, value: turn, text: `±${turn}°` }, (value) => finder.set({ angle: [-value, value] }))}
    ${select('Least scale', [[0, 'any'], ...choices(SCALES, ' ×')], least, (value) => finder.set({ scale: [value, Math.max(value, most)] }))}
    ${select('Most scale', [[Infinity, 'any'], ...choices(SCALES, ' ×')], most, (value) => finder.set({ scale: [Math.min(value, least), value] }))}
    ${select('Most finds', [[Infinity, 'all'], ...choices(COUNTS, '')], maxMatches, (value) => finder.set({ maxMatches: value }))}
    <div class="row">
      ${checkbox('Mirror images', mirror, (value) => finder.set({ mirror: value }))}
      ${checkbox('Invert', invert, (value) => finder.set({ invert: value }))}
    </div>
  </section>`
}
