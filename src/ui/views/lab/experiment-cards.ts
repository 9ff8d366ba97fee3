import { html, nothing } from 'lit'
import {
  DISTORTIONS,
  THRESHOLDS,
  thresholdRecords,
  type DistortionName,
  type ExperimentName,
  type ThresholdRow,
  type Trial,
} from '../../../evaluate.ts'
import { recordsToCsv } from '../../../files.ts'
import { button } from '../../widgets/controls.ts'
import { download } from '../../io/download.ts'
import { whole } from '../../util/format.ts'
import { lineChart, ticksOver, type Series } from './chart.ts'

const LESSONS: Record<ExperimentName, string> = {
  rotation: 'Each shape is turned and drawn afresh on the pixel grid, which is all that should cost it anything.',
  scale: 'Each shape is drawn at another size. At a quarter, fine parts are lost among the pixels.',
  jitter: 'Every point of the outline is shaken at random, as by poor segmentation. The shape’s radius is 100 pixels.',
  blur: 'Each step averages every point with its neighbours, until corners and limbs melt away.',
  occlusion: 'A stretch of the outline is cut off, which moves the centre and the axis too.',
  sigma: 'A wider σ forgives more, and so it also raises the scores of the wrong shapes.',
}
const FULL_SCALE = { title: 'Score, or share right', ticks: ticksOver(0, 1) }

/** A result with its title and a button that saves its figures, which are null while they are incomplete. */
export const resultCard = (title: string, lesson: string, file: string, records: object[] | null, body: unknown) =>
  html`<section class="card padded result" aria-label=${title}>
    <div>
      <div class="row">
        <h3>${title}</h3>
        <span class="spacer"></span>
        ${records ? button('CSV', () => download(`${file}.csv`, recordsToCsv(records)), { icon: 'download', look: 'quiet' }) : nothing}
      </div>
      <p class="muted">${lesson}</p>
    </div>
    ${body}
  </section>`

function sigmaCharts(trials: Trial[]) {
  const groups = (Object.keys(DISTORTIONS) as DistortionName[]).map((name) =>
    trials.filter(({ distortion }) => distortion === name),
  )
  const seriesOf = (name: string, group: Trial[], field: 'peak' | 'accuracy'): Series => ({
    name,
    points: group.map((trial) => [trial.sigma!, trial[field]]),
  })
  const each = (field: 'peak' | 'accuracy') =>
    groups.map((group) => seriesOf(`${DISTORTIONS[group[0].distortion].title} ${group[0].value}`, group, field))
  const across = { title: 'σ, in cells', ticks: groups[0].map(({ sigma }) => sigma!) }
  const rivals = across.ticks.map((sigma, i): [number, number] => [
    sigma,
    groups.reduce((sum, group) => sum + group[i].rival, 0) / groups.length,
  ])
  const peaks = [...each('peak'), { name: 'Best other model, mean of all these', points: rivals }]
  return html`${lineChart('Peak against σ', across, { ...FULL_SCALE, title: 'Peak' }, peaks)}
  ${lineChart('Accuracy against σ', across, { ...FULL_SCALE, title: 'Accuracy' }, each('accuracy'))}`
}

export function experimentCard(name: ExperimentName, method: string, trials: Trial[]) {
  const file = `${name}-${method}`
  if (name === 'sigma') return resultCard('Width of the vote, σ', LESSONS.sigma, file, trials, sigmaCharts(trials))
  const { title, unit, values } = DISTORTIONS[name]
  const series = Object.entries({ peak: 'Peak on its own model', rival: 'Best other model', accuracy: 'Accuracy' }).map(
    ([field, text]): Series => ({ name: text, points: trials.map((trial) => [trial.value, trial[field as 'peak']]) }),
  )
  const ticks = name === 'rotation' ? [0, 90, 180, 270, 360] : ticksOver(values[0], values.at(-1)!)
  const plot = lineChart(`Peak and accuracy against ${name}`, { title: unit, ticks }, FULL_SCALE, series)
  return resultCard(title, LESSONS[name], file, trials, plot)
}

export function thresholdCard(method: string, rows: ThresholdRow[]) {
  const lesson = 'How many of the library’s shapes score above each threshold against a model, itself included.'
  const table = html`<div class="scrolls" tabindex="0" role="group" aria-label="Counts">
    <table class="number">
      <thead>
        <tr>
          <th>Model</th>
          ${THRESHOLDS.map((threshold) => html`<th>&gt; ${threshold / 100}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ({ id, counts }) =>
            html`<tr>
              <th scope="row">${id}</th>
              ${counts.map((count) => html`<td>${whole(count)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`
  return resultCard('Counts above thresholds', lesson, `thresholds-${method}`, thresholdRecords(rows), table)
}
