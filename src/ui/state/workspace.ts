import type { MatchOptions, Outline, Point, Reading, SegmentOptions } from '../../index.ts'
import { UndoHistory } from './history.ts'
import { Model } from './model.ts'

/** The shape that the user is looking at. */
export interface Subject {
  origin: 'drawing' | 'example' | 'file'
  /** A file's name; an example's description. */
  name: string
  /** In the picture's pixels, or else on the drawing sheet. Null before the first stroke. */
  shape: Outline | null
  /** How much a file's outline was enlarged to fit the sheet. */
  scale?: number
  picture?: Picture
  /** For an outline whose picture is gone: that picture's `doubt`. */
  doubt?: string
  /** Of a drawing that has just been tidied. */
  svg?: string
  /** For a picture that was opened from a row of the Batch table: gives that row another outline. */
  handBack?(shape: Outline, corrections: SegmentOptions): Promise<void>
}

export interface Picture extends NonNullable<Reading['picture']> {
  objects: Outline[]
  /** Why the outline may be wrong, in a sentence. */
  doubt?: string
  file: Blob
  /** As the user wants them. */
  corrections: SegmentOptions
  /** Those that the outlines were found with: the same object as `corrections`, unless they are being found afresh. */
  applied: SegmentOptions
}

type Shared = 'sigma' | 'increment' | 'rotation' | 'mirror' | 'partial' | 'stretch' | 'unknown'

export interface Options extends Required<Pick<MatchOptions, Shared>> {
  /** The two that vote, and so have heatmaps to show. */
  method: 'cascade' | 'sks'
  size: boolean
}

const BLANK: Subject = { origin: 'drawing', name: 'drawing', shape: null }
const DEFAULTS: Options = {
  method: 'cascade',
  sigma: 4.5,
  increment: 'gaussian',
  rotation: 180,
  mirror: true,
  partial: true,
  stretch: false,
  unknown: true,
  size: false,
}

/** What every view shares: the current shape, its history, and how to match. */
class Workspace extends Model {
  /** Goes up when the subject is replaced, so that an answer about the old one can be dropped. */
  generation = 0
  options = DEFAULTS
  readonly history = new UndoHistory()
  /** A place in the history. An amendment changes it, so Undo and Redo come back to the amended subject. */
  #place = { subject: BLANK }
  /** The generation that the stroke under the pen began. */
  #strokeGeneration = -1

  get subject(): Subject {
    return this.#place.subject
  }

  /** Replaces the subject. `step` names that for Undo. */
  show(subject: Subject, step = `opening ${subject.name}`): void {
    this.generation++
    this.revise(subject, step)
  }

  /** Changes the subject, as a step for Undo. */
  revise(subject: Subject, step: string): void {
    const [before, after] = [this.#place, { subject }]
    const moveTo = (place: typeof after) => () => {
      this.#place = place
      this.generation++
      this.changed()
    }
    this.#place = after
    this.history.record({ name: step, undo: moveTo(before), redo: moveTo(after) })
    this.changed()
  }

  /** Changes the subject without a step for Undo. */
  amend(subject: Subject): void {
    this.#place.subject = subject
    this.changed()
  }

  /** Replaces the subject where that is no step of the user's, as after a reload. */
  preset(subject: Subject): void {
    this.generation++
    this.amend(subject)
  }

  /**
   * Adds a stroke or lengthens the last one. The first stroke replaces an example or a file. A stroke that is undone
   * or cleared while the pen is down stays so.
   */
  draw(stroke: Point[], isNew: boolean): void {
    const { origin, shape } = this.subject
    const strokes = origin === 'drawing' && shape && 'strokes' in shape ? shape.strokes : []
    if (isNew) {
      this.show({ ...BLANK, shape: { strokes: [...strokes, stroke] } }, 'stroke')
      this.#strokeGeneration = this.generation
    } else if (this.#strokeGeneration === this.generation) {
      this.amend({ ...BLANK, shape: { strokes: [...strokes.slice(0, -1), stroke] } })
    }
  }

  clear(): void {
    if (this.subject.shape) this.show(BLANK, 'clearing')
    else if (this.generation === 0) this.preset(BLANK)
  }

  set(options: Partial<Options>): void {
    this.options = { ...this.options, ...options }
    this.changed()
  }
}

export const workspace = new Workspace()
