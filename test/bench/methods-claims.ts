// Figures for what the two papers claim.
import { EXPERIMENTS, runExperiment } from '../../src/evaluate.ts'
import { libraryOf, percent, retrieval } from './methods-measures.ts'

const SIGNATURES = ['distance', 'curvature', 'complex']
const nameOf = ({ method, tuning = {} }) => [method, ...Object.entries(tuning).map((pair) => pair.join('='))].join(' ')
const variants = (method, tunings) => tunings.map((tuning) => ({ method, tuning }))
const bySignature = (method) =>
  variants(
    method,
    SIGNATURES.map((signature) => ({ signature })),
  )

async function accuracyUnder(matcher, name, values, options) {
  const trials = await runExperiment(matcher, name, options)
  return values.map((value) => trials.find((trial) => trial.value === value).accuracy)
}

export async function surveyClaims(mpeg7, step, kimia99) {
  console.log(`Bullseye on MPEG-7, with every ${step}th shape as a query`)
  for (const options of [
    ...bySignature('fourier'),
    ...bySignature('autoregressive'),
    ...variants('autoregressive', [
      { order: 2 },
      { order: 4 },
      { order: 12 },
      { order: 2, volterra: true },
      { order: 4, volterra: true },
      { volterra: true },
    ]),
  ]) {
    console.log(` ${nameOf(options)}: ${percent((await retrieval(mpeg7, options, step)).bullseye)}`)
  }

  console.log('Leave one out and bullseye on Kimia-99')
  for (const options of [
    ...variants('chain-code', [{}, { grid: 8 }, { difference: true }, { directions: 4 }, { directions: 16 }]),
    ...variants('hausdorff', [{}, { measure: 'largest' }]),
  ]) {
    console.log(
      ` ${nameOf(options)}: ${Object.values(await retrieval(kimia99, options))
        .map(percent)
        .join(', ')}`,
    )
  }

  console.log('Accuracy under jitter of 1, 2 and 3 pixels, with one model from each of 35 classes')
  for (const options of [
    ...variants('fourier', [{ harmonics: 60 }, { harmonics: 16 }, { harmonics: 4 }, { smoothing: 1 }]),
    ...variants('autoregressive', [{ signature: 'complex' }]),
    ...variants('chain-code', [{ grid: 8 }, { grid: 16 }]),
    { method: 'scale-space' },
    { method: 'hmm' },
  ]) {
    const shares = await accuracyUnder(mpeg7.matcher, 'jitter', [1, 2, 3], { ...options, models: 35 })
    console.log(` ${nameOf(options)}: ${shares.map(percent).join(', ')}`)
  }

  console.log('Accuracy with 10 % and 20 % hidden, with one model from each of 35 classes')
  for (const method of ['fourier', 'autoregressive', 'hmm']) {
    const shares = await accuracyUnder(mpeg7.matcher, 'occlusion', [10, 20], { method, models: 35 })
    console.log(` ${method}: ${shares.map(percent).join(', ')}`)
  }

  console.log('Telling the 20 shapes of one class apart at a quarter of their size, over every seventh class')
  const labels = [...new Set(mpeg7.entries.map(({ label }) => label))].filter((_, i) => i % 7 === 0)
  const classes = await Promise.all(
    labels.map((label) => libraryOf(mpeg7.entries.filter((entry) => entry.label === label))),
  )
  for (const options of [...bySignature('fourier'), ...bySignature('autoregressive')]) {
    let sum = 0
    for (const { matcher } of classes)
      sum += (await accuracyUnder(matcher, 'scale', [0.25], { ...options, models: 20 }))[0]
    console.log(` ${nameOf(options)}: ${percent(sum / classes.length)}`)
  }
}

export async function thesisClaims(squid) {
  console.log('sks without mirroring, on 31 models from SQUID: peak / best other / accuracy')
  for (const name of EXPERIMENTS) {
    for (const trial of await runExperiment(squid.matcher, name, { models: 31, mirror: false })) {
      const { distortion, value, sigma, peak, rival, accuracy } = trial
      console.log(
        ` ${distortion} ${value}${sigma ? ` σ ${sigma}` : ''}: ${peak.toFixed(2)} / ${rival.toFixed(2)} / ${percent(accuracy)}`,
      )
    }
  }
}
