import { ShapevoteError, type Matcher } from '../../../index.ts'
import { backendStatus, type BackendStatus } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { messageOf } from '../../util/format.ts'
import { Model } from '../../state/model.ts'
import { oneAtATime } from '../../util/one-at-a-time.ts'
import { workspace } from '../../state/workspace.ts'
import { answerTo, type Answer, type Answers } from './answer.ts'

/** The answer for the workspace's shape, kept up to date with one query in flight. */
export class SheetMatch extends Model implements Answers {
  answer: Answer | null = null
  failure: Answers['failure'] = null
  /** Outlasts the answer that it came with. */
  backend: BackendStatus | undefined
  preparing: number | null = null
  isPenDown = false
  #chosen: string | undefined
  #asked: unknown[] = []
  #generation = 0
  readonly #searched = new WeakSet<Matcher>()

  /** Call it whenever the shape, the options or the library may have changed. */
  refresh(): void {
    const { subject, options, generation } = workspace
    if (generation !== this.#generation) this.#chosen = undefined
    this.#generation = generation
    const question = [
      subject.shape,
      options,
      this.#chosen,
      this.isPenDown,
      shelf.current,
      shelf.current?.revision,
      shelf.backend,
    ]
    if (question.every((part, i) => part === this.#asked[i])) return
    this.#asked = question
    this.#ask()
  }

  /** A stroke that is still being drawn is not searched for as part of a shape. */
  setPen(isDown: boolean): void {
    this.isPenDown = isDown
    if (!isDown) this.refresh()
    this.changed()
  }

  choose(id: string): void {
    this.#chosen = id
    this.refresh()
  }

  /** The first answer comes before the search for a GPU has ended, so it is asked for again afterwards. */
  #awaitGpu(matcher: Matcher): void {
    this.#searched.add(matcher)
    backendStatus(matcher).then(this.#ask, this.#ask)
  }

  readonly #onPrepare = (done: number, total: number) => {
    this.preparing = done / total
    this.changed()
  }

  readonly #ask = oneAtATime(async () => {
    const { subject, options, generation } = workspace
    const library = shelf.current
    let [answer, failure]: [Answer | null, Answers['failure']] = [null, null]
    try {
      if (subject.shape && library?.size) {
        answer = await answerTo(library, subject.shape, {
          ...options,
          // Under SKS the longer list that this takes would cost a third of the frames.
          distinct: !(this.isPenDown && options.method === 'sks'),
          partial: options.partial && !this.isPenDown,
          perMm: subject.scale,
          chosen: this.#chosen,
          onPrepare: this.#onPrepare,
        }).finally(() => (this.preparing = null))
        // The matcher was given the outline, and so knows nothing of its picture.
        answer.result.outlineDoubt = (subject.picture ?? subject).doubt
      }
    } catch (error) {
      const code = error instanceof ShapevoteError ? error.code : 'internal'
      // The library was opened afresh meanwhile, which asks again.
      if (code === 'disposed') return
      if (code !== 'empty-shape') failure = { title: 'No answer', detail: messageOf(error) }
      // A stroke that has only just begun may not be a shape yet.
      else if (!this.isPenDown) failure = { title: 'Not a shape yet', detail: messageOf(error) }
    }
    // An answer about a shorter form of the same stroke is still worth showing; one about another shape is not.
    if (generation !== workspace.generation || library !== shelf.current) return
    Object.assign(this, { answer, failure, backend: answer?.backend ?? this.backend })
    this.changed()
    shelf.onAnswer()
    if (library && answer && !this.#searched.has(library.matcher)) this.#awaitGpu(library.matcher)
  })
}
