import { html } from 'lit'
import { button } from '../widgets/controls.ts'
import { Model } from './model.ts'
import { attempt } from './notices.ts'

const MOST_STEPS = 100

/** Gives false where what it would act on has changed since: the step is then forgotten. If it throws, the step stays. */
type Move = () => boolean | void | Promise<boolean | void>

/** Something that the user did. */
export interface Step {
  /** Reads well after "Undo": "stroke", "removing 3 shapes". */
  name: string
  undo: Move
  redo: Move
}

export type Direction = 'undo' | 'redo'

/** The steps that can be undone and redone. It lives as long as the tab. */
export class UndoHistory extends Model {
  readonly #steps: Record<Direction, Step[]> = { undo: [], redo: [] }
  #isMoving = false

  /** The step that a move in this direction would take. */
  next(direction: Direction): Step | undefined {
    return this.#steps[direction].at(-1)
  }

  /** For a step that has just been made. */
  record(step: Step): void {
    if (this.#steps.undo.push(step) > MOST_STEPS) this.#steps.undo.shift()
    this.#steps.redo.length = 0
    this.changed()
  }

  /** A step that needs no waiting is over when this returns. While one that does is under way, others are ignored. */
  async move(direction: Direction): Promise<void> {
    const step = this.next(direction)
    if (!step || this.#isMoving) return
    this.#isMoving = true
    try {
      const moving = step[direction]()
      const hasMoved = (moving instanceof Promise ? await moving : moving) !== false
      this.#steps[direction] = this.#steps[direction].filter((other) => other !== step)
      if (hasMoved) this.#steps[direction === 'undo' ? 'redo' : 'undo'].push(step)
    } finally {
      this.#isMoving = false
      this.changed()
    }
  }

  /** A `keydown` listener for Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, or the same with ⌘. Text fields keep their own. */
  readonly onKey = (event: KeyboardEvent): void => {
    const key = event.key?.toLowerCase()
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return
    if ((event.target as Element).closest?.('dialog, :read-write')) return
    event.preventDefault()
    attempt(() => this.move(key === 'y' || event.shiftKey ? 'redo' : 'undo'))
  }

  /** Undo and Redo. `compact` ones keep their width and name the step on hover, and each of several quick clicks counts. */
  buttons(look: 'quiet' | 'compact', disabled = false) {
    const buttonFor = (direction: Direction, verb: string) => {
      const step = this.next(direction)
      const title = step && `${verb} ${step.name}`
      const options = { icon: direction, look, disabled: disabled || !step }
      return look === 'compact'
        ? button(verb, () => this.move(direction), { ...options, title, repeats: true })
        : button(title ?? verb, () => this.move(direction), options)
    }
    return html`${buttonFor('undo', 'Undo')} ${buttonFor('redo', 'Redo')}`
  }
}
