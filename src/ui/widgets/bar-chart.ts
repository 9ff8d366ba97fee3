import { html } from 'lit'
import './bar-chart.css'

export interface Bar {
  name: string
  total: number
  /** How the total divides. Parts of the same name have the same colour in every bar. */
  parts: { name: string; value: number }[]
}

export interface BarGroup {
  title: string
  note?: unknown
  bars: Bar[]
}

/** Told apart under the common kinds of colour blindness (after Paul Tol's "muted" scheme). */
const COLOURS = [
  '#44aa99',
  '#6655cc',
  '#ddcc77',
  '#cc6677',
  '#88ccee',
  '#117733',
  '#aa4499',
  '#999933',
  '#882255',
  '#999999',
]

/** Groups of stacked bars on one scale, with a legend of what the parts mean, and the same figures as a table. */
export function barChart(groups: BarGroup[], format: (value: number) => string, meanings: Record<string, string>) {
  const bars = groups.flatMap((group) => group.bars)
  const names = [...new Set(bars.flatMap(({ parts }) => parts.map(({ name }) => name)))]
  const longest = Math.max(...bars.map(({ total }) => total))
  const paint = (name: string) => `background: ${COLOURS[names.indexOf(name) % COLOURS.length]}`

  const drawn = ({ name, total, parts }: Bar) => {
    const sum = parts.reduce((sum, { value }) => sum + value, 0)
    return html`<div class="chart-bar">
      <span>${name}</span>
      <span class="track">
        <span class="stack" style="width: ${(100 * total) / longest}%">
          ${parts.map((part) => html`<i title="${part.name}: ${format(part.value)}" style="flex: ${part.value / sum}; ${paint(part.name)}"></i>`)}
        </span>
        <strong class="number">${format(total)}</strong>
      </span>
    </div>`
  }
  const listed = (title: string, { name, total, parts }: Bar) => {
    const values = names.map((name) => parts.find((part) => part.name === name)?.value)
    return html`<tr>
      <th scope="row">${title}, ${name}</th>
      ${values.map((value) => html`<td class="number">${value === undefined ? '–' : format(value)}</td>`)}
      <td class="number"><strong>${format(total)}</strong></td>
    </tr>`
  }

  return html`<figure class="chart">
    <figcaption>
      <dl>
        ${names.map(
          (name) =>
            html`<dt><i style=${paint(name)}></i>${name}</dt>
              <dd>${meanings[name]}</dd>`,
        )}
      </dl>
    </figcaption>
    ${groups.map(
      ({ title, note, bars }) =>
        html`<div>
          <div class="row">
            <h3>${title}</h3>
            ${note}
          </div>
          ${bars.map(drawn)}
        </div>`,
    )}
    <details>
      <summary class="muted">The figures as a table</summary>
      <div class="scrolls" tabindex="0">
        <table>
          <thead>
            <tr>
              <td></td>
              ${names.map((name) => html`<th>${name}</th>`)}
              <th>total</th>
            </tr>
          </thead>
          <tbody>
            ${groups.map(({ title, bars }) => bars.map((bar) => listed(title, bar)))}
          </tbody>
        </table>
      </div>
    </details>
  </figure>`
}
