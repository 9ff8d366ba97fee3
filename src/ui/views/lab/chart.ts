import { html, svg } from 'lit'
import './chart.css'

export interface Axis {
  title: string
  /** The first and last are the ends of the axis. */
  ticks: number[]
  format?: (value: number) => string
  isLog?: boolean
}

/** About five round values that cover a range. */
export function ticksOver(low: number, high: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6))
  const step = [1, 2, 2.5, 5, 10].map((multiple) => multiple * power).find((size) => 6 * size >= high - low - 1e-9)!
  const first = Math.floor(low / step + 1e-9)
  return Array.from({ length: Math.ceil(high / step - 1e-9) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(6)),
  )
}

export function shareOf({ ticks, isLog }: Axis, value: number): number {
  const [low, high, at] = [ticks[0], ticks.at(-1)!, value].map((each) => (isLog ? Math.log(each) : each))
  return (at - low) / (high - low)
}

type Place = (x: number, y: number) => { x: string; y: string }

/** Axes and a grid round whatever `draw` makes. Places are in per cent, so the text keeps its size at any width. */
export function chart(name: string, across: Axis, up: Axis, draw: (place: Place) => unknown) {
  const place: Place = (x, y) => ({ x: `${100 * shareOf(across, x)}%`, y: `${100 - 100 * shareOf(up, y)}%` })
  const text = ({ format }: Axis, value: number) => format?.(value) ?? value.toLocaleString('en')
  return html`<div class="plot">
    <svg role="img" aria-label=${name}>
      ${up.ticks.map((tick) => {
        const { y } = place(across.ticks[0], tick)
        return svg`<line class="grid" x2="100%" y1=${y} y2=${y} /><text class="up" x="-8" y=${y}>${text(up, tick)}</text>`
      })}
      ${across.ticks.map((tick) => svg`<text x=${place(tick, up.ticks[0]).x} y="100%" dy="16">${text(across, tick)}</text>`)}
      <text x="50%" y="100%" dy="35">${across.title}</text>
      <text class="title" x="-36" y="-16">${up.title}</text>
      ${draw(place)}
    </svg>
  </div>`
}

export interface Series {
  name: string
  points: [x: number, y: number][]
}

/** Lines with a dot at each point. Each series has its own colour and dashes. */
export function lineChart(name: string, across: Axis, up: Axis, series: Series[]) {
  const line = (place: Place, { name, points }: Series) =>
    points.map((point, i) => {
      const [from, to] = [place(...points[Math.max(0, i - 1)]), place(...point)]
      return svg`<line x1=${from.x} y1=${from.y} x2=${to.x} y2=${to.y} />
        <circle cx=${to.x} cy=${to.y} r="3"><title>${name} at ${point[0]}: ${point[1].toFixed(3)}</title></circle>`
    })
  return html`<figure>
    ${chart(name, across, up, (place) => series.map((each, i) => svg`<g class="series-${i}">${line(place, each)}</g>`))}
    <figcaption class="row key">
      ${series.map(
        (each, i) =>
          html`<span
            ><svg class="series-${i}" aria-hidden="true"><line x2="22" y1="5" y2="5" /></svg>${each.name}</span
          >`,
      )}
    </figcaption>
  </figure>`
}
