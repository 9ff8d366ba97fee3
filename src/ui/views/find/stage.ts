import { html, nothing, svg } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { ref } from 'lit/directives/ref.js'
import type { Outline, Point } from '../../../index.ts'
import { paintCells } from '../../widgets/heat.ts'
import { pathData, viewBox } from '../../util/outline-path.ts'
import type { Finding } from './finder.ts'

/** Bright enough for a dark object, and told apart from their neighbours. */
const HUES = [170, 35, 330, 205, 90, 275, 10, 55]
/** With more finds than this, their names would cover the picture. */
const MOST_NAMED = 16
/** The overlay counts this many units along the picture's longer side, whatever the picture's own. */
const UNITS = 1000
const NAME_HEIGHT = 28

const topOf = (outline: Outline): number =>
  Object.values(outline)
    .flat(2)
    .reduce((top: number, [, y]: Point) => Math.min(top, y), Infinity)

export const colourOf = (index: number): string => `hsl(${HUES[index % HUES.length]} 95% 58%)`

function paint(canvas: HTMLCanvasElement, { values, columns, rows }: Finding['votes']): void {
  Object.assign(canvas, { width: columns, height: rows })
  canvas.getContext('2d')!.drawImage(paintCells(values, columns), 0, 0)
}

interface Layers {
  /** The picture, as SVG in its own coordinates. */
  picture: unknown
  showsVotes: boolean
  /** The index of the find to bring out. */
  pointed: number | null
  /** Gets the point of the picture that was clicked. */
  pick(at: Point): void
}

/** The finds over the picture or over the vote map, with their hidden parts dashed. */
export function stage(finding: Finding, { picture, showsVotes, pointed, pick }: Layers) {
  const { box, edges, votes, found } = finding
  const unit = Math.max(box.width, box.height) / UNITS
  const isMixed = found.some(({ label }) => label !== found[0].label)
  const areNamed = found.length <= (isMixed ? MOST_NAMED : 1) && !showsVotes
  const description = `${showsVotes ? 'The vote map' : 'The picture'}, with the outline of each find`
  function onClick({ currentTarget, clientX, clientY }: MouseEvent): void {
    const toPicture = (currentTarget as SVGSVGElement).getScreenCTM()!.inverse()
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture)
    pick([x, y])
  }
  return html`<div class="stage ${showsVotes ? 'voting' : ''}" style="--ratio: ${box.width / box.height}">
    <canvas
      ?hidden=${!showsVotes}
      ${guard([votes], () => ref((canvas) => canvas && paint(canvas as HTMLCanvasElement, votes)))}
    ></canvas>
    <svg viewBox=${viewBox(box)} role="img" aria-label=${description} @click=${onClick}>
      ${showsVotes || picture === nothing ? svg`<path class="edges" d=${guard([edges], () => pathData(edges))} />` : picture}
      ${found.map(({ label, pose, seen, hidden }, i) => {
        const isNamed = i === pointed || areNamed
        // Above the outline, where it hides nothing of a small object.
        const top = isNamed ? Math.max(box.y + NAME_HEIGHT * unit, topOf(seen)) : 0
        return svg`<g class="find ${pointed === null || pointed === i ? '' : 'faded'}" style="color: ${colourOf(i)}">
          <path class="halo" d=${guard([seen], () => pathData(seen))} />
          <path class="seen" d=${guard([seen], () => pathData(seen))} />
          <path class="hidden" d=${guard([hidden], () => pathData(hidden))} />
          <text transform="translate(${pose.x} ${top - (NAME_HEIGHT / 2) * unit}) scale(${unit})">${isNamed ? label : ''}</text>
        </g>`
      })}
    </svg>
  </div>`
}
