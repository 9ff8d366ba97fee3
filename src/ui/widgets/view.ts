import { LitElement } from 'lit'
import type { Model } from '../state/model.ts'
import type { Receiver } from '../state/navigation.ts'
import type { PickedFile } from '../io/pick-files.ts'

/** A part of the page. It renders without a shadow root, so the page's styles reach it. */
export class View extends LitElement implements Receiver {
  receive?(files: PickedFile[]): void | Promise<void>

  /** While the view is on the page: renders again whenever the model changes, after calling `react`. */
  protected watch(model: Model, react?: () => void): void {
    let stop: () => void
    const update = () => {
      react?.()
      this.requestUpdate()
    }
    this.addController({
      hostConnected() {
        stop = model.subscribe(update)
        update()
      },
      hostDisconnected: () => stop(),
    })
  }

  protected override createRenderRoot() {
    return this
  }
}
