import { html } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { ref } from 'lit/directives/ref.js'
import { COLOURS, paintCells } from '../../widgets/heat.ts'
import { pathData, squareAround } from '../../util/outline-path.ts'
import type { Answer } from './answer.ts'
import './heatmap.css'

/** The canvas's side, about as large as it usually shows. Painting it is most of the main thread's work. */
const SIDE = Math.round(260 * Math.min(2, devicePixelRatio))
const MARGIN = 0.07
const SCALE = `background: linear-gradient(to right, ${COLOURS.filter((_, i) => i % 17 === 0)})`
const NAMES = ['as posed', 'turned 180°']

/** Paints an accumulator so that it lies as the drawing does, with the outline over it and its peak ringed. */
function paint(canvas: HTMLCanvasElement, answer: Answer | null, which: number): void {
  const context = canvas.getContext('2d')!
  context.reset()
  if (!answer?.explanation) return
  const { accumulators, size, cellToQuery } = answer.explanation
  const { values, peak } = accumulators[which]
  const box = squareAround(answer.shape, MARGIN)
  const unit = box.width / SIDE
  const hundredth = box.width / 100

  context.fillStyle = COLOURS[0]
  context.fillRect(0, 0, SIDE, SIDE)
  context.setTransform(1 / unit, 0, 0, 1 / unit, -box.x / unit, -box.y / unit)

  context.save()
  context.transform(...cellToQuery)
  context.drawImage(paintCells(values, size), -0.5, -0.5)
  context.restore()

  const stroke = (path: Path2D, colour: string, width: number) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width * hundredth, lineJoin: 'round', lineCap: 'round' })
    context.stroke(path)
  }
  const ring = new Path2D()
  ring.arc(peak.x, peak.y, 4 * hundredth, 0, 2 * Math.PI)
  stroke(new Path2D(pathData(answer.shape)), '#ffffffb0', 0.65)
  stroke(ring, '#000000a0', 1.8)
  stroke(ring, '#5eead4', 0.9)
}

export function heatmapPanel(answer: Answer | null) {
  const { explanation, result } = answer ?? {}
  const label = result?.matches.find(({ id }) => id === explanation?.id)?.label
  return html`<section class="card votes" aria-label="Votes">
    <div class="title">
      <h2>Votes${label && html` for ${label}`}</h2>
      <p class="small">Bright where its centre fits</p>
    </div>
    ${NAMES.map((name, which) => {
      const peak = explanation?.accumulators[which].peak.value.toFixed(2)
      return html`<figure>
        <figcaption>
          <span>A${which + 1} <span class="wordy">${name}</span></span>
          <span class="number peak">${peak && html`<span class="wordy">peak</span> ${peak}`}</span>
        </figcaption>
        <div class="room">
          <canvas
            width=${SIDE}
            height=${SIDE}
            role="img"
            aria-label="Heatmap of accumulator A${which + 1}"
            ${guard([answer], () => ref((canvas) => canvas && paint(canvas as HTMLCanvasElement, answer, which)))}
          ></canvas>
        </div>
      </figure>`
    })}
    <div class="scale small">no votes<i style=${SCALE}></i>all</div>
  </section>`
}
