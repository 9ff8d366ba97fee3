import type { Outline, TraceOptions } from '../../../index.ts'
import { inspectTrace, type TraceInspection } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { messageOf } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { Model } from '../../state/model.ts'
import { notices } from '../../state/notices.ts'
import { oneAtATime } from '../../util/one-at-a-time.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { workspace } from '../../state/workspace.ts'
import { pictureOf, ringOf, type ShapeName, type Specimen } from './specimens.ts'

export interface Choices extends Specimen, Required<Pick<TraceOptions, 'edges' | 'prime'>> {
  /** It takes the specimen's place. */
  file: PickedFile | null
  /** `workspace` is the shape in the Match view. */
  like: ShapeName | 'workspace' | 'any'
  depth?: number
}

/** What the Trace view asks for, and the latest answer. */
export class Tracer extends Model {
  readonly job = new Task()
  choices: Choices = {
    shape: 'Fish',
    kind: 'line',
    gaps: 0.25,
    noise: 0.2,
    seed: 0,
    file: null,
    like: 'Fish',
    edges: 'auto',
    prime: true,
  }
  inspection: TraceInspection | null = null
  /** Goes up each time that the trace is to be played. */
  take = 0
  #answered = this.choices

  /** Null where the Match view is to give it, and is empty. */
  get like(): Outline | null | undefined {
    const { like } = this.choices
    if (like === 'any') return undefined
    return like === 'workspace' ? workspace.subject.shape : { rings: [ringOf(like)] }
  }

  choose(changes: Partial<Choices>): Promise<void> {
    this.choices = { ...this.choices, ...changes }
    this.changed()
    return this.#trace()
  }

  replay(): void {
    this.take++
    this.changed()
  }

  /** If it fails or is cancelled, the choices go back to those of the trace that is showing. */
  readonly #trace = oneAtATime(async () => {
    const { choices, like } = this
    const { file, edges, depth, prime } = choices
    try {
      if (like === null) throw new Error('The Match view is empty. Draw or open the shape to look for there first.')
      const inspection = await this.job.run('Tracing', async (hooks) => {
        const picture = file?.file ?? (await pictureOf(choices))
        return inspectTrace((await shelf.ready()).matcher, picture, { like, edges, depth, prime, ...hooks })
      })
      if (inspection) {
        this.inspection = inspection
        this.#answered = choices
        this.take++
        notices.dismissError()
      }
    } catch (error) {
      notices.show({ text: `${file && like !== null ? `${file.path}: ` : ''}${messageOf(error)}`, isError: true })
    }
    if (this.choices === choices) this.choices = this.#answered
    this.changed()
  })
}
