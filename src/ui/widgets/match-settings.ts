import { html, nothing } from 'lit'
import { checkbox, segmented, select, slider } from './controls.ts'
import { workspace, type Options } from '../state/workspace.ts'

const INCREMENTS: [Options['increment'], string][] = [
  ['gaussian', 'Gaussian'],
  ['box', 'Box'],
  ['exact', 'Exact'],
]
const TURNS: [number, string][] = [
  [180, 'Any'],
  [90, 'Up to 90°'],
  [45, 'Up to 45°'],
  [15, 'Up to 15°'],
]
const HELP = {
  stretch: 'A shape may be wider or narrower than the library’s, or seen at a slant',
  partial: 'Where no whole shape fits, looks for one that this is a part of',
  size: 'Only library shapes of the same size match, within 8%. The pictures must be at one scale',
  unknown: 'For when every shape is of a kind that the library has',
}

/** Those that change the work of ranking. */
export function methodSettings() {
  const { method } = workspace.options
  return html`
    ${segmented('Method', { cascade: 'Cascade', sks: 'SKS' }, method, (method) => workspace.set({ method }))}
    ${method === 'sks' ? sksSettings() : nothing} ${freedomSettings()}
  `
}

export function matchSettings() {
  const { method, partial, stretch, size, unknown } = workspace.options
  const ofCascade = [
    checkbox('Stretch', stretch, (stretch) => workspace.set({ stretch }), HELP.stretch),
    checkbox('Match parts', partial, (partial) => workspace.set({ partial }), HELP.partial),
  ]
  return html`${methodSettings()} ${method === 'cascade' ? ofCascade : nothing}
  ${checkbox('Size counts', size, (size) => workspace.set({ size }), HELP.size)}
  ${checkbox('Always give a label', !unknown, (on) => workspace.set({ unknown: !on }), HELP.unknown)}`
}

export function freedomSettings() {
  const { rotation, mirror } = workspace.options
  return html`
    ${select('Rotation', TURNS, rotation, (rotation) => workspace.set({ rotation }))}
    ${checkbox('Mirror images', mirror, (mirror) => workspace.set({ mirror }))}
  `
}

function sksSettings() {
  const { sigma, increment } = workspace.options
  const range = { min: 1, max: 10, step: 0.5, value: sigma, text: sigma.toFixed(1) }
  return html`<div class="row sks-settings" role="group" aria-label="Settings of SKS">
    ${slider('σ', range, (sigma) => workspace.set({ sigma }))}
    ${select('Increment', INCREMENTS, increment, (increment) => workspace.set({ increment }))}
  </div>`
}
