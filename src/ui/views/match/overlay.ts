import { nothing, svg } from 'lit'
import type { Point } from '../../../index.ts'
import type { Contour } from '../../../inspect.ts'
import { lookOf, pathData, transformed } from '../../util/outline-path.ts'
import type { Answer } from './answer.ts'
import { pointOf } from './contour.ts'
import './overlay.css'

export interface Layers {
  match: boolean
  pairs: boolean
  curvature: boolean
}

/** Shades on each side of straight. */
const SHADES = 8
/** Curvature times the shape's radius at which the colour is three quarters of its fullest. */
const VIVID_CURVATURE = 4
const RUN_POINTS = 4

const dot = (point: Point, look: string) => svg`<path class="dot ${look}" d="M${point.join()}h0" />`

/** The contour in short runs, each with its mean place and curvature, which hides the pixel steps. */
function runsOf({ points, curvature }: Contour) {
  const runs = []
  for (let start = 0; start < curvature.length; start += RUN_POINTS) {
    let [x, y, value] = [0, 0, 0]
    for (let k = 0; k < 2 * RUN_POINTS; k++) {
      const i = (start + k) % curvature.length
      x += points[2 * i] / (2 * RUN_POINTS)
      y += points[2 * i + 1] / (2 * RUN_POINTS)
      value += curvature[i] / (2 * RUN_POINTS)
    }
    runs.push({ x, y, shade: Math.round(SHADES * Math.tanh(value / VIVID_CURVATURE)) })
  }
  return runs
}

/** One path for each shade, the most vivid on top, rather than one for each of hundreds of runs. */
function curvatureLayer(contour: Contour) {
  const paths = new Map<number, string>()
  runsOf(contour).forEach((run, i, runs) => {
    const towards = ({ x, y }: typeof run) => [(run.x + x) / 2, (run.y + y) / 2]
    const d = `M${towards(runs.at(i - 1)!)} ${towards(runs[(i + 1) % runs.length])}`
    paths.set(run.shade, (paths.get(run.shade) ?? '') + d)
  })
  const colour = (shade: number) =>
    `color-mix(in oklab, var(--${shade > 0 ? 'convex' : 'concave'}) ${(100 * Math.abs(shade)) / SHADES}%, var(--straight))`
  const ordered = [...paths].sort(([a], [b]) => Math.abs(a) - Math.abs(b))
  return ordered.map(([shade, d]) => svg`<path class="curvature" style="stroke: ${colour(shade)}" d=${d} />`)
}

function frameLayer({ centre, axis, radius }: Contour) {
  const [dx, dy] = [radius * Math.cos(axis), radius * Math.sin(axis)]
  return svg`<path class="axis" d="M${centre[0] - dx} ${centre[1] - dy}l${2 * dx} ${2 * dy}" />${dot(centre, 'centre')}`
}

function pairsLayer(pairs: Float32Array) {
  let d = ''
  for (let i = 0; i < pairs.length; i += 4) d += `M${pairs.subarray(i, i + 4).join(' ')}`
  return svg`<path class="pairs" d=${d} />`
}

function matchLayer({ result, explanation, outlines }: Answer) {
  const index = result.matches.findIndex(({ id }) => id === explanation?.id)
  const [outline, pose] = [outlines[index], result.matches[index]?.pose]
  return (
    outline && pose && svg`<path class="posed ${lookOf(outline)}" d=${pathData(transformed(outline, pose.matrix))} />`
  )
}

/** A point's two straight segments, and the circle through their ends. */
function probeLayer(contour: Contour, index: number) {
  const [back, point, forward] = [contour.back[index], index, contour.forward[index]].map((i) => pointOf(contour, i))
  const [ax, ay, bx, by] = [back[0] - point[0], back[1] - point[1], forward[0] - point[0], forward[1] - point[1]]
  const [aa, bb, twiceCross] = [ax * ax + ay * ay, bx * bx + by * by, 2 * (ax * by - ay * bx)]
  const [x, y] = [(by * aa - ay * bb) / twiceCross, (ax * bb - bx * aa) / twiceCross]
  const radius = Math.hypot(x, y)
  return svg`
    ${Number.isFinite(radius) ? svg`<circle class="probe-circle" cx=${point[0] + x} cy=${point[1] + y} r=${radius} />` : nothing}
    <path class="probe-segments" d="M${[back, point, forward].join(' ')}" />
    ${dot(back, 'end')}${dot(forward, 'end')}${dot(point, 'probe')}`
}

/** What goes under the user's own ink. */
export const underlay = (answer: Answer, layers: Layers) => [
  layers.curvature ? curvatureLayer(answer.contour) : nothing,
  layers.match ? matchLayer(answer) : nothing,
]

export const overlay = ({ contour, explanation }: Answer, layers: Layers, probe: number | null) => [
  layers.pairs && explanation?.correspondence ? pairsLayer(explanation.correspondence) : nothing,
  layers.curvature ? frameLayer(contour) : nothing,
  probe === null ? nothing : probeLayer(contour, probe),
]
