import { html, nothing } from 'lit'
import type { BatchOptions } from '../../index.ts'
import { Queue } from '../../queue.ts'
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

/** How a run ended. It is `interrupted` when its library is closed under it, as by a switch to another. */
export type Outcome = 'finished' | 'cancelled' | 'interrupted' | 'failed'

const ENDINGS = {
  cancelled: 'was cancelled',
  interrupted: 'stopped when its library was closed',
  failed: 'failed',
}

const isFromClosedLibrary = (error: unknown): boolean =>
  error instanceof Error && (('code' in error && error.code === 'disposed') || isFromClosedLibrary(error.cause))

/** Long work with a progress bar and a Cancel button. Work that is asked for meanwhile waits its turn. */
export class Task extends Model {
  #run: (Progress & { title: string; stop: AbortController; outcome?: Outcome }) | undefined
  readonly #queue = new Queue()

  get isRunning(): boolean {
    return !!this.#run && !this.#run.outcome
  }

  /** Of the latest run. Undefined before the first, and during each. */
  get outcome(): Outcome | undefined {
    return this.#run?.outcome
  }

  /** Resolves with undefined if the work is cancelled or interrupted. */
  run<T>(title: string, work: (options: Required<BatchOptions>) => Promise<T>): Promise<T | undefined> {
    return this.#queue.run(async () => {
      const run = (this.#run = { title, done: 0, total: 0, stop: new AbortController() })
      const { signal } = run.stop
      const update = (news: Progress | { outcome: Outcome }) => {
        Object.assign(run, news)
        this.changed()
      }
      this.changed()
      try {
        const result = await work({ onProgress: (done, total) => update({ done, total }), signal })
        update({ outcome: 'finished' })
        return result
      } catch (error) {
        const outcome = signal.aborted ? 'cancelled' : isFromClosedLibrary(error) ? 'interrupted' : 'failed'
        update({ outcome })
        if (outcome === 'failed') throw error
      }
    })
  }

  cancel(): void {
    this.#run?.stop.abort()
  }

  /** For when what the latest run left is no longer shown. */
  forget(): void {
    if (this.outcome) this.#run = undefined
    this.changed()
  }

  /** The progress bar, while the work runs. */
  render() {
    return this.isRunning ? progressCard(this.#run!.title, this.#run!, () => this.cancel()) : nothing
  }

  /** If the latest run did not finish: says so and why, and then what that means for what is shown. */
  renderUnfinished(consequence: string) {
    const { title, outcome = 'finished' } = this.#run ?? {}
    if (outcome === 'finished') return nothing
    return html`<p class="failures" role="status">
      <strong>Unfinished.</strong> ${title} ${ENDINGS[outcome]}. ${consequence}
    </p>`
  }
}
