import { html, nothing } from 'lit'
import { button, checkbox, segmented, select, slider } from '../../widgets/controls.ts'
import { percent } from '../../util/format.ts'
import { MOST_GRAIN, MOST_SALT, SHAPE_NAMES, type ShapeName } from './specimens.ts'
import type { Choices, Tracer } from './tracer.ts'

export const EDGES: Record<Choices['edges'], string> = {
  auto: 'Automatic',
  lines: 'The picture’s lines',
  canny: 'Canny',
  sobel: 'Sobel',
  prewitt: 'Prewitt',
  roberts: 'Roberts',
}
const DEPTHS: [number | undefined, string][] = [
  [undefined, 'Best of several'],
  ...[1, 2, 3, 4, 5, 6, 7, 8, 12].map((depth): [number, string] => [depth, `${depth} ahead`]),
]
const SHAPES = SHAPE_NAMES.map((name): [ShapeName, string] => [name, name])

export function pictureSettings(tracer: Tracer) {
  const { file, shape, like } = tracer.choices
  const pictures: [ShapeName | null, string][] = file ? [[null, file.path], ...SHAPES] : SHAPES
  // What is looked for follows the picture, until the two are set apart.
  const show = (chosen: ShapeName | null) =>
    chosen && tracer.choose({ file: null, shape: chosen, like: like === shape ? chosen : like })
  return html`<section class="card padded" aria-label="The picture">
    ${select('Picture', pictures, file ? null : shape, show)} ${file ? nothing : damageSettings(tracer)}
  </section>`
}

function damageSettings(tracer: Tracer) {
  const { kind, gaps, noise, seed } = tracer.choices
  const gapRange = { min: 0, max: 0.6, step: 0.05, value: gaps, text: percent(gaps) }
  const text = kind === 'line' ? percent(MOST_SALT * noise) : `σ ${Math.round(MOST_GRAIN * noise)}`
  return html`
    ${segmented('Drawn as', { line: 'Line', filled: 'Filled' }, kind, (kind) => tracer.choose({ kind }))}
    ${kind === 'line' ? slider('Gaps', gapRange, (gaps) => tracer.choose({ gaps })) : nothing}
    ${slider('Noise', { min: 0, max: 1, step: 0.1, value: noise, text }, (noise) => tracer.choose({ noise }))}
    ${button('Damage it afresh', () => tracer.choose({ seed: seed + 1 }), { icon: 'example' })}
  `
}

export function tracerSettings(tracer: Tracer) {
  const { like, edges, depth, prime } = tracer.choices
  const likes: [Choices['like'], string][] = [['any', 'Any outline'], ...SHAPES, ['workspace', 'The shape in Match']]
  const detectors = Object.entries(EDGES) as [Choices['edges'], string][]
  return html`<section class="card padded" aria-label="The tracer">
    ${select('Look for', likes, like, (like) => tracer.choose({ like }))}
    ${select('Edges', detectors, edges, (edges) => tracer.choose({ edges }))}
    ${select('Depth', DEPTHS, depth, (depth) => tracer.choose({ depth }))}
    ${checkbox('Prime with a coarse outline', prime, (prime) => tracer.choose({ prime }))}
  </section>`
}
