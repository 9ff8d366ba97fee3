import { messageOf } from '../util/format.ts'
import { Model } from './model.ts'

/** Long enough to read a sentence and reach for its button. */
const SHOWN_MS = 8000

export interface Notice {
  text: string
  isError?: boolean
  action?: { text: string; run: () => unknown }
}

/** The one message at the foot of the page. An error stays until it is dismissed or replaced. */
class Notices extends Model {
  current: Notice | null = null
  #timer = 0

  show(notice: Notice | null): void {
    clearTimeout(this.#timer)
    if (notice && !notice.isError) this.#timer = window.setTimeout(() => this.show(null), SHOWN_MS)
    this.current = notice
    this.changed()
  }

  /** For when what the action would act on has gone. */
  dismissAction(): void {
    if (this.current?.action) this.show(null)
  }

  dismissError(): void {
    if (this.current?.isError) this.show(null)
  }
}

export const notices = new Notices()

/** Does what the user asked for, and tells them if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act()
  } catch (error) {
    notices.show({ text: messageOf(error), isError: true })
  }
}
