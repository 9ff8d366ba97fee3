import { html, nothing, svg } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { ref } from 'lit/directives/ref.js'
import type { Survey } from '../../../inspect.ts'
import { paintCells } from '../../widgets/heat.ts'
import { boundsOf, pathData, viewBox } from '../../util/outline-path.ts'
import type { Picking } from './picking.ts'

export type Shown = Survey['found'][number] & { key?: number }

/** Bright enough for a dark object, and told apart from their neighbours. Red is for what is not counted. */
const HUES = [170, 45, 300, 205, 90, 265, 140, 60]
/** With more finds than this, their names would cover the picture. */
const MOST_NAMED = 16
/** The overlay counts this many units along the picture's longer side, whatever the picture's own. */
const UNITS = 1000
const NAME_HEIGHT = 28

export const colourOf = ({ key }: Shown, index: number): string => `hsl(${HUES[(key ?? index) % HUES.length]} 95% 58%)`

function paint(canvas: HTMLCanvasElement, { values, columns, rows }: Survey['votes']): void {
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows })
  canvas.getContext('2d')!.drawImage(paintCells(values, columns), 0, 0)
}

interface Layers {
  /** The camera's video, or the picture as SVG in its own coordinates. */
  picture: unknown
  showsVotes: boolean
  /** The index of the find to bring out. */
  pointed: number | null
  picking: Picking
}

/** The finds over the picture, with their hidden parts dashed, and the votes between the two. */
export function stage(
  { box, edges, votes, found, uncounted }: Survey,
  { picture, showsVotes, pointed, picking }: Layers,
) {
  const unit = Math.max(box.width, box.height) / UNITS
  const isMixed = found.some(({ label }) => label !== found[0].label)
  const areNamed = found.length <= (isMixed ? MOST_NAMED : 1)
  const description = `${showsVotes ? 'The vote map' : 'The picture'}, with the outline of each find`
  const dragged = picking.box
  const under = picture === nothing ? svg`<path class="edges" d=${guard([edges], () => pathData(edges))} />` : picture
  function outlineOf(find: Shown, i: number) {
    const { label, pose, seen, hidden } = find
    const isNamed = i === pointed || areNamed
    // Above the outline, where it hides nothing of a small object.
    const top = isNamed ? Math.max(box.y + NAME_HEIGHT * unit, boundsOf(seen).y) : 0
    const path = pathData(seen)
    return svg`<g class="find ${pointed === null || pointed === i ? '' : 'faded'}" style="color: ${colourOf(find, i)}">
      <path class="halo" d=${path} />
      <path class="seen" d=${path} />
      <path class="hidden" d=${pathData(hidden)} />
      <text transform="translate(${pose.x} ${top - (NAME_HEIGHT / 2) * unit}) scale(${unit})">${isNamed ? label : ''}</text>
    </g>`
  }
  return html`<div class="stage" style="--ratio: ${box.width / box.height}">
    ${picture instanceof HTMLVideoElement ? picture : html`<svg viewBox=${viewBox(box)} aria-hidden="true">${under}</svg>`}
    <canvas
      ?hidden=${!showsVotes}
      ${guard([votes, showsVotes], () => ref((canvas) => canvas && showsVotes && paint(canvas as HTMLCanvasElement, votes)))}
    ></canvas>
    <svg
      class="over"
      viewBox=${viewBox(box)}
      role="img"
      aria-label=${description}
      @pointerdown=${picking.down}
      @pointermove=${picking.move}
      @pointerup=${picking.up}
      @pointercancel=${picking.cancel}
    >
      ${guard([uncounted], () => uncounted.map((object) => svg`<path class="uncounted" d=${pathData(object)} />`))}
      ${found.map((find, i) => guard([find, areNamed, pointed === null, pointed === i], () => outlineOf(find, i)))}
      ${dragged ? svg`<rect x=${dragged.x} y=${dragged.y} width=${dragged.width} height=${dragged.height} />` : nothing}
    </svg>
  </div>`
}
