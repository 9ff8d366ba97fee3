// Rules for every control of every view, dialogs included.
import { notices } from '../state/notices.ts'

const within = (event: Event, selector: string) => (event.target as Element).closest?.(selector)

/** The second click of a double-click would act again, or on whatever has moved under the pointer. */
function actOnce(event: MouseEvent): void {
  if (event.detail < 2 || !within(event, 'button:not([data-repeats])')) return
  event.preventDefault()
  event.stopPropagation()
}

/** An error is about what the user last did, so it goes when they do something else. */
const dismissErrorOn = (selector: string) => (event: Event) =>
  within(event, selector) && !within(event, '.notice') && notices.dismissError()

export function keepManners(): void {
  const listen = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => unknown) =>
    addEventListener(type, listener, { capture: true })
  listen('click', actOnce)
  listen('click', (event) => event.detail < 2 && dismissErrorOn('button')(event))
  listen('input', dismissErrorOn('input, select'))
  listen('pointerdown', dismissErrorOn('.drawing-area'))
  listen('hashchange', () => notices.dismissError())
}
