import { html, nothing } from 'lit'
import type { BatchOptions } from '../../index.ts'
import { button } from '../widgets/controls.ts'
import { whole } from '../util/format.ts'
import { Model } from './model.ts'

export interface Progress {
  done: number
  /** 0 while it is not known. */
  total: number
}

export const progressCard = (title: string, { done, total }: Progress, cancel?: () => void) =>
  html`<div class="job card">
    <strong>${title}</strong>
    <progress aria-label=${title} max=${total || 1} value=${total ? done : nothing}></progress>
    <span class="number muted">${total ? `${whole(Math.floor(done))} of ${whole(total)}` : ''}</span>
    ${cancel && button('Cancel', cancel)}
  </div>`

/** Long work with a progress bar and a Cancel button. Work that is asked for meanwhile waits its turn. */
export class Task extends Model {
  #state: (Progress & { title: string; stop: AbortController }) | null = null
  #queue: Promise<unknown> = Promise.resolve()

  get isRunning(): boolean {
    return this.#state !== null
  }

  /** Resolves with undefined if the work is cancelled. */
  run<T>(title: string, work: (options: Required<BatchOptions>) => Promise<T>): Promise<T | undefined> {
    const turn = this.#queue.then(async () => {
      const state = (this.#state = { title, done: 0, total: 0, stop: new AbortController() })
      const onProgress = (done: number, total: number) => {
        Object.assign(state, { done, total })
        this.changed()
      }
      this.changed()
      try {
        return await work({ onProgress, signal: state.stop.signal })
      } catch (error) {
        if (!state.stop.signal.aborted) throw error
      } finally {
        this.#state = null
        this.changed()
      }
    })
    this.#queue = turn.catch(() => {})
    return turn
  }

  render() {
    const state = this.#state
    return state ? progressCard(state.title, state, () => state.stop.abort()) : nothing
  }
}
