import { html, nothing, svg } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { keyed } from 'lit/directives/keyed.js'
import type { TraceInspection } from '../../../inspect.ts'
import { pathData } from '../../util/outline-path.ts'

/** How opaque each symbol of the edge map is: four kinds of edge, none, and a speck. */
const OPACITIES = [255, 255, 255, 255, 0, 110]
/** The widths of lines are in thousandths of the picture. */
const LINE_UNITS = 1000

/** A picture whose opacity is the edge map, so that a mask can give it the theme's colour. */
function maskOf({ width, height, symbols }: TraceInspection['map']): string {
  const image = new ImageData(width, height)
  symbols.forEach((symbol, i) => (image.data[4 * i + 3] = OPACITIES[symbol]))
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return canvas.toDataURL()
}

/** Each stretch that crosses a gap appears as the trace gets there. */
function bridges({ result: { outline }, onEdge }: TraceInspection) {
  return onEdge.map((isOn, from) => {
    if (isOn || onEdge[from - 1] === false) return nothing
    const to = onEdge.indexOf(true, from)
    const stretch = outline.slice(Math.max(0, from - 1), to < 0 ? undefined : to + 1)
    return svg`<path class="bridge" style="--at: ${from / outline.length}" d=${pathData({ strokes: [stretch] })} />`
  })
}

function lines(inspection: TraceInspection) {
  const { primer, result } = inspection
  if (result.outline.length === 0) return nothing
  const data = pathData(result.closed ? { rings: [result.outline] } : { strokes: [result.outline] })
  return svg`
    ${primer.length > 0 ? svg`<path class="primer" d=${pathData({ rings: [primer] })} />` : nothing}
    <path class="trail" pathLength="1" d=${data} />
    ${bridges(inspection)}
    <circle class="head" style="offset-path: path('${data}')" />`
}

/** The trace over its edge map. It plays again whenever `take` changes. */
export function stage(inspection: TraceInspection, take: number) {
  const { map, picture, result } = inspection
  const unit = Math.max(picture.width, picture.height) / LINE_UNITS
  const label = `The edge map, with a trace that ${result.closed ? 'closes' : 'does not close'}`
  return html`<div class="stage" style="--ratio: ${picture.width / picture.height}" role="img" aria-label=${label}>
    <div class="edges" style=${guard([map], () => `mask-image: url(${maskOf(map)})`)}></div>
    ${keyed(
      take,
      html`<svg viewBox="0 0 ${picture.width} ${picture.height}" style="--unit: ${unit}px">
        ${guard([inspection], () => lines(inspection))}
      </svg>`,
    )}
  </div>`
}

export const legend = html`<p class="row small keys">
  <span class="edge">Edges</span><span class="primer">Primer</span><span class="trail">Trace</span>
  <span class="bridge">Across a gap</span>
</p>`
