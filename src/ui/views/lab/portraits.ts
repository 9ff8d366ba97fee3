import { METHODS } from '../../../evaluate.ts'
import type { MethodName, Outline, Tuning } from '../../../index.ts'
import { portray, type Portrait } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { messageOf } from '../../util/format.ts'
import { Model } from '../../state/model.ts'
import { oneAtATime } from '../../util/one-at-a-time.ts'
import { workspace } from '../../state/workspace.ts'

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[]
const MATCHES = 3

export interface Sitting {
  /** The last that was made, which shows until the next is ready. */
  portrait?: Portrait & { outlines: (Outline | undefined)[] }
  failure?: string
  tuning: Tuning
}

/** Every method's portrait of the workspace's shape. They are made one at a time, and dropped when out of date. */
export class Portraits extends Model {
  readonly sittings = new Map<MethodName, Sitting>(METHOD_NAMES.map((method) => [method, { tuning: {} }]))
  /** The methods that are out of date, the next first. */
  waiting: MethodName[] = []
  /** `share` is how much of the library the method has described, where it has to. */
  current: { method: MethodName; stop: AbortController; share?: number } | null = null
  #asked: unknown[] = []

  /** Call it whenever the shape, the options or the library may have changed. */
  refresh(): void {
    const { subject, options } = workspace
    const question = [subject.shape, options.rotation, options.mirror, shelf.current, shelf.current?.revision]
    if (question.every((part, i) => part === this.#asked[i])) return
    this.stop()
    this.#asked = question
    this.waiting = [...METHOD_NAMES]
    this.#work()
  }

  /** The next `refresh` starts afresh. */
  stop(): void {
    this.#asked = []
    this.waiting = []
    this.current?.stop.abort()
  }

  tune(method: MethodName, change: Tuning): void {
    const sitting = this.sittings.get(method)!
    sitting.tuning = { ...sitting.tuning, ...change }
    this.waiting = [method, ...this.waiting.filter((other) => other !== method)]
    // A quick method is left to finish, so that its picture follows a slider that is still moving.
    if (this.current?.method !== method || this.current.share !== undefined) this.current?.stop.abort()
    this.changed()
    this.#work()
  }

  readonly #work = oneAtATime(async () => {
    while (this.waiting.length > 0) {
      const current = (this.current = { method: this.waiting[0], stop: new AbortController() })
      const sitting = this.sittings.get(current.method)!
      const { tuning } = sitting
      const outcome = await this.#portray(current, tuning).then(
        (portrait) => ({ portrait, failure: undefined }),
        (error) => ({ portrait: undefined, failure: messageOf(error) }),
      )
      this.current = null
      if (current.stop.signal.aborted) continue
      Object.assign(sitting, outcome)
      if (tuning === sitting.tuning) this.waiting = this.waiting.filter((method) => method !== current.method)
      this.changed()
    }
  })

  async #portray(current: NonNullable<Portraits['current']>, tuning: Tuning): Promise<Sitting['portrait']> {
    const { shape } = workspace.subject
    const library = shelf.current
    if (!shape || !library) return undefined
    const { rotation, mirror } = workspace.options
    const { method, stop } = current
    const onPrepare = (done: number, total: number) => {
      current.share = done / total
      this.changed()
    }
    const portrait = await portray(library.matcher, shape, {
      method,
      tuning,
      rotation,
      mirror,
      k: MATCHES,
      signal: stop.signal,
      onPrepare,
    })
    const ids = portrait.result.matches.map(({ id }) => id)
    await library.contents.loadOutlines(ids)
    return { ...portrait, outlines: ids.map((id) => library.contents.outline(id)) }
  }
}
