import type { MatchOptions, Outline, Point, Reading, SegmentOptions } from '../../index.ts'
import { Model } from './model.ts'

/** The shape that the user is looking at. */
export interface Subject {
  origin: 'drawing' | 'example' | 'file'
  /** A file's name; an example's description. */
  name: string
  /** In the picture's pixels, or else on the drawing sheet. Null before the first stroke. */
  shape: Outline | null
  picture?: Picture
  /** For a picture that was opened from a row of the Batch table: gives that row another outline. */
  handBack?(shape: Outline, corrections: SegmentOptions): Promise<void>
}

export interface Picture extends NonNullable<Reading['picture']> {
  objects: Outline[]
  file: Blob
  corrections: SegmentOptions
}

export interface Options extends Required<Pick<MatchOptions, 'sigma' | 'increment' | 'rotation' | 'mirror'>> {
  /** The two that vote, and so have heatmaps to show. */
  method: 'cascade' | 'sks'
}

const BLANK: Subject = { origin: 'drawing', name: 'drawing', shape: null }
const UNDO_STEPS = 100

/** What every view shares: the current shape, its history, and how to match. */
class Workspace extends Model {
  subject = BLANK
  /** Goes up when the subject is replaced, so that an answer about the old one can be dropped. */
  generation = 0
  options: Options = { method: 'cascade', sigma: 4.5, increment: 'gaussian', rotation: 180, mirror: true }
  #history: Subject[] = []

  get canUndo(): boolean {
    return this.#history.length > 0
  }

  show(subject: Subject): void {
    if (this.generation > 0) this.#history = [...this.#history.slice(1 - UNDO_STEPS), this.subject]
    this.generation++
    this.amend(subject)
  }

  /** Changes the subject without a step for Undo. */
  amend(subject: Subject): void {
    this.subject = subject
    this.changed()
  }

  /** Adds a stroke or lengthens the last one. The first stroke replaces an example or a file. */
  draw(stroke: Point[], isNew: boolean): void {
    const { origin, shape } = this.subject
    const strokes = origin === 'drawing' && shape && 'strokes' in shape ? shape.strokes : []
    if (isNew) this.show({ ...BLANK, shape: { strokes: [...strokes, stroke] } })
    else this.amend({ ...BLANK, shape: { strokes: [...strokes.slice(0, -1), stroke] } })
  }

  clear(): void {
    this.show(BLANK)
  }

  undo(): void {
    this.generation++
    this.amend(this.#history.pop() ?? this.subject)
  }

  set(options: Partial<Options>): void {
    this.options = { ...this.options, ...options }
    this.changed()
  }
}

export const workspace = new Workspace()
