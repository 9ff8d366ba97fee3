import { html } from 'lit'
import type { BackendStatus } from '../../inspect.ts'
import { shelf } from '../state/libraries/shelf.ts'
import { segmented } from './controls.ts'

export const backendSwitch = () =>
  segmented('Run on', { auto: 'Auto', gpu: 'GPU', cpu: 'CPU' }, shelf.backend, (choice) => shelf.useBackend(choice))

/** A software adapter runs on the processor, so it never goes by the name of GPU alone. */
export const gpuName = ({ gpu }: BackendStatus): string => (gpu?.software ? 'Software GPU' : 'GPU')

export function backendInUse(status: BackendStatus) {
  const names = { cpu: 'CPU', gpu: gpuName(status) }
  const { ranking, heatmaps, reason } = status
  const inUse = ranking === heatmaps ? names[ranking] : `${names[ranking]}, heatmaps on ${names[heatmaps]}`
  return html`<strong>${inUse}.</strong> ${reason}`
}
