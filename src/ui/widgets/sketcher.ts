import type { ReactiveControllerHost } from 'lit'
import type { Outline } from '../../index.ts'
import { locate, Pen, SHEET, type PenListener } from '../pad/pen.ts'
import { workspace } from '../state/workspace.ts'
import { pathsOf, type Box } from '../util/outline-path.ts'
import './sketcher.css'

/** In the sheet's units: keeps the width of the ink in view. */
const MARGIN = 6

/** The sheet, grown about its centre to hold a drawing that was made on a wider or taller surface. */
function sheetAround(drawing: Outline): Box {
  let [halfWidth, halfHeight] = [SHEET.width / 2, SHEET.height / 2]
  for (const [x, y] of pathsOf(drawing).flat()) {
    halfWidth = Math.max(halfWidth, Math.abs(x - SHEET.width / 2) + MARGIN)
    halfHeight = Math.max(halfHeight, Math.abs(y - SHEET.height / 2) + MARGIN)
  }
  const [x, y] = [SHEET.width / 2 - halfWidth, SHEET.height / 2 - halfHeight]
  return { x, y, width: 2 * halfWidth, height: 2 * halfHeight }
}

interface Listener extends Partial<Pick<PenListener, 'onLift' | 'onTap' | 'onHover'>> {
  /** A stroke is about to begin. */
  onPress?(): void
}

/** Draws into the workspace, for any view with a sheet. While that view shows, the keys for Undo and Redo work. */
export class Sketcher {
  readonly pen: Pen
  #box = SHEET
  /** The shape that `#box` was chosen for. */
  #framed: Outline | null = null

  /** A tap on a drawing makes a dot; `onTap` hears of the others. */
  constructor(host: ReactiveControllerHost, listener: Listener) {
    const draw: PenListener['onStroke'] = (stroke, isNew) => {
      const { subject } = workspace
      const box = this.box
      if (isNew) listener.onPress?.()
      workspace.draw(stroke, isNew)
      // The sheet stays as it is under the user's own strokes, wherever they go.
      if (subject !== workspace.subject) this.#frame(box)
    }
    this.pen = new Pen({
      ...listener,
      box: () => this.box,
      isGuarded: () => this.isGuarded,
      onStroke: draw,
      onTap: (place) => {
        if (workspace.subject.origin !== 'drawing') return listener.onTap?.(place)
        draw([locate(place, this.box).point], true)
        listener.onLift?.()
      },
    })
    host.addController({
      hostConnected: () => {
        this.#framed = null
        addEventListener('keydown', workspace.history.onKey)
      },
      hostDisconnected: () => removeEventListener('keydown', workspace.history.onKey),
    })
  }

  /** Whether the sheet holds a file, which a slip or a swipe must not replace. */
  get isGuarded(): boolean {
    return workspace.subject.origin === 'file'
  }

  /** The part of the sheet to show. */
  get box(): Box {
    const { origin, shape } = workspace.subject
    if (!shape || origin !== 'drawing') return SHEET
    if (shape !== this.#framed) this.#frame(sheetAround(shape))
    return this.#box
  }

  #frame(box: Box): void {
    this.#box = box
    this.#framed = workspace.subject.shape
  }
}
