import { svg } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { METHODS, type Standing } from '../../../evaluate.ts'
import type { Point } from '../../../index.ts'
import { percent } from '../../util/format.ts'
import { View } from '../../widgets/view.ts'
import { chart, shareOf, ticksOver, type Axis } from './chart.ts'
import { CLOCK_STEP_MS } from './time.ts'

/** In CSS pixels. */
const TOKEN_RADIUS = 10
const DOT_RADIUS = 2.5
/** In radians: places that are each turned by this from the last lie evenly round a point. */
const GOLDEN_ANGLE = 2.39996

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1])

/** For each point, the nearest place where its token covers no other token and no other point. */
function tokenPlaces(points: Point[], [width, height]: Point): Point[] {
  const places: Point[] = []
  for (const point of points) {
    const isFree = (place: Point, turn: number) =>
      places.every((other) => distance(place, other) > 2 * TOKEN_RADIUS + 1) &&
      points.every((other) => (other === point && turn === 0) || distance(place, other) > TOKEN_RADIUS + DOT_RADIUS + 2)
    const isInside = ([x, y]: Point) => x >= 0 && x <= width && y >= 0 && y <= height
    const spiral = Array.from({ length: 2000 }, (_, turn): Point => {
      const [radius, angle] = [3 * Math.sqrt(turn), turn * GOLDEN_ANGLE]
      return [point[0] + radius * Math.cos(angle), point[1] + radius * Math.sin(angle)]
    })
    places.push(spiral.find((place, turn) => isInside(place) && isFree(place, turn)) ?? point)
  }
  return places
}

function axesOf(times: number[], accuracies: number[]): [Axis, Axis] {
  const [low, high] = [Math.min(...times), Math.max(...times)].map((ms) => Math.floor(Math.log10(ms)))
  const ticks = Array.from({ length: high - low + 2 }, (_, i) => 10 ** (low + i))
  const least = Math.max(0, Math.min(0.92, ...accuracies) - 0.02)
  return [
    { title: 'Milliseconds a query', ticks, isLog: true },
    { title: 'Right', ticks: ticksOver(least, 1), format: percent },
  ]
}

/** Accuracy against time, with a numbered token for each method. A token that has to give way points to its place. */
@customElement('lab-scatter')
export class Scatter extends View {
  @property({ attribute: false }) accessor standings: Standing[] = []
  /** Of the area within the axes, in CSS pixels. */
  @state() accessor size: Point = [0, 0]

  protected override firstUpdated(): void {
    const measure = ([{ contentRect }]: ResizeObserverEntry[]) => (this.size = [contentRect.width, contentRect.height])
    new ResizeObserver(measure).observe(this.querySelector('.plot')!)
  }

  override render() {
    const { standings, size } = this
    const times = standings.map(({ msPerQuery }) => Math.max(msPerQuery, CLOCK_STEP_MS))
    const accuracies = standings.map(({ accuracy }) => accuracy)
    const [across, up] = axesOf(times, accuracies)
    const points = times.map((ms, i): Point => [
      size[0] * shareOf(across, ms),
      size[1] * (1 - shareOf(up, accuracies[i])),
    ])
    const places = tokenPlaces(points, size)
    const pointers = points.map(
      ([x, y], i) => svg`<path d="M${x} ${y} ${places[i].join(' ')}" /><circle cx=${x} cy=${y} r=${DOT_RADIUS} />`,
    )
    const tokens = places.map(
      ([x, y], i) => svg`<g class="token">
        <title>${METHODS[standings[i].method].title}</title>
        <circle cx=${x} cy=${y} r=${TOKEN_RADIUS} /><text x=${x} y=${y}>${i + 1}</text>
      </g>`,
    )
    return chart('Accuracy against time', across, up, () => svg`<g class="pointers">${pointers}</g>${tokens}`)
  }
}
