import { html, svg } from 'lit'
import { ref } from 'lit/directives/ref.js'
import type { Point } from '../../../index.ts'
import type { Mark, Picture, Tile } from '../../../inspect.ts'
import { paintCells } from '../../widgets/heat.ts'
import { squareAround } from '../../util/outline-path.ts'
import './pictures.css'

type Of<Kind> = Extract<Picture, { kind: Kind }>

const TONES = ['first', 'second', 'third']
/** A tile of fewer cells across is a table, whose cells must not blend. */
const COARSE = 16
const pairsOf = (values: ArrayLike<number>): Point[] =>
  Array.from({ length: values.length >> 1 }, (_, i) => [values[2 * i], values[2 * i + 1]])

function marked(points: Point[], as: Mark['as'], tone = 'first') {
  const steps = points.map(([x, y], i) => {
    const isMove = i === 0 || as === 'dots' || (as === 'segments' && i % 2 === 0)
    return `${isMove ? 'M' : 'L'}${x.toFixed(2)} ${y.toFixed(2)}${as === 'dots' ? 'h0' : ''}`
  })
  return svg`<path class="${as} ${tone}" d="${steps.join('')}${as === 'ring' && points.length > 0 ? 'z' : ''}" />`
}

function plane({ marks }: Of<'plane'>) {
  const paths = marks.map(({ points }) => pairsOf(points))
  const box = squareAround({ strokes: paths }, 0.07)
  const fitted = ([x, y]: Point): Point => [(100 * (x - box.x)) / box.width, (100 * (y - box.y)) / box.width]
  return html`<svg viewBox="0 0 100 100">
    ${marks.map(({ as, tone }, i) => marked(paths[i].map(fitted), as, tone))}
  </svg>`
}

function plot({ as, series }: Of<'plot'>) {
  const lists = series.map((values) => Array.from(values))
  const [low, high] = [Math.min(0, ...lists.flat()), Math.max(0, ...lists.flat())]
  const height = (value: number) => 90 - (80 * (value - low)) / (high - low || 1)
  const drawn = lists.map((values, s) => {
    const step = 90 / values.length
    if (as === 'lines')
      return marked(
        values.map((value, i) => [5 + (i + 0.5) * step, height(value)]),
        'line',
        TONES[s],
      )
    const bars = values.map((value, i) => `M${5 + i * step} ${height(0)}V${height(value)}h${0.75 * step}V${height(0)}z`)
    return svg`<path class="bars ${TONES[s]}" d=${bars.join('')} />`
  })
  return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none">
    <path class="axis" d="M5 ${height(0)}H95" />
    ${drawn}
  </svg>`
}

function paint(canvas: Element | undefined, { values, width }: Tile): void {
  ;(canvas as HTMLCanvasElement | undefined)?.getContext('2d')!.drawImage(paintCells(values, width), 0, 0)
}

function images({ tiles }: Of<'images'>) {
  return html`<div class="tiles" style="--columns: ${Math.ceil(Math.sqrt(tiles.length))}">
    ${tiles.map((tile) => html`<canvas class=${tile.width < COARSE ? 'coarse' : ''} width=${tile.width} height=${tile.height} ${ref((canvas) => paint(canvas, tile))}></canvas>`)}
  </div>`
}

/** An oblique view: x runs right, y away and z up. */
const projected = (x: number, y: number, z: number): Point => [12 + 56 * x + 26 * y, 88 - 24 * y - 56 * z]
const EDGES = [0, 1].flatMap((a) =>
  [0, 1].flatMap((b) =>
    [0, 1]
      .map((end) => projected(end, a, b))
      .concat(
        [0, 1].map((end) => projected(a, end, b)),
        [0, 1].map((end) => projected(a, b, end)),
      ),
  ),
)

function cloud({ axes, points }: Of<'cloud'>) {
  const dots = (flat: number) =>
    Array.from({ length: points.length / 3 }, (_, i) =>
      projected(points[3 * i], points[3 * i + 1], flat * points[3 * i + 2]),
    )
  return html`<svg viewBox="0 0 100 100" class="cloud">
    ${marked(EDGES, 'segments', 'axis')} ${marked(dots(0), 'dots', 'axis')} ${marked(dots(1), 'dots')}
    <text x="40" y="97">${axes[0]}</text>
    <text x="88" y="83">${axes[1]}</text>
    <text transform="translate(8 60) rotate(-90)">${axes[2]}</text>
  </svg>`
}

const DRAWERS = { plane, plot, images, cloud }

export function drawnPicture(picture: Picture) {
  const { title } = picture
  return html`<figure>
    ${
      picture.kind === 'text'
        ? html`<pre class="frame" tabindex="0">${picture.text}</pre>`
        : html`<div class="frame" role="img" aria-label=${title}>${DRAWERS[picture.kind](picture as never)}</div>`
    }
    <figcaption class="small">${title}</figcaption>
  </figure>`
}
