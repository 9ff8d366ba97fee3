import { html, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { shelf } from '../state/libraries/shelf.ts'
import { button, select } from '../widgets/controls.ts'
import { attempt, notices } from '../state/notices.ts'
import { transferredFiles } from '../io/pick-files.ts'
import { View } from '../widgets/view.ts'
import { goTo, navigation, VIEW_TITLES } from '../state/navigation.ts'
import { keepManners } from './manners.ts'
import { loadView } from './views.ts'
import './shell.css'

const holdsFiles = (transfer: DataTransfer | null): transfer is DataTransfer => !!transfer?.types.includes('Files')

/** The header, the current view and the notices. It catches files dropped or pasted anywhere. */
@customElement('app-shell')
export class AppShell extends View {
  @state() accessor view: View | undefined
  @state() accessor isDraggedOver = false
  /** Where each view was scrolled to when it was left. */
  readonly #scrolls = new Map<View, number>()

  constructor() {
    super()
    this.watch(shelf)
    this.watch(notices)
    navigation.load = loadView
    this.watch(navigation, () => this.#route())
    keepManners()
    addEventListener('paste', (event) => this.#take(event, event.clipboardData))
    addEventListener('drop', (event) => this.#take(event, event.dataTransfer))
    addEventListener('dragleave', (event) => (this.isDraggedOver &&= event.relatedTarget !== null))
    // Where the element under the pointer has just changed, it is `dragenter` that must accept the drop.
    for (const type of ['dragenter', 'dragover'] as const) {
      addEventListener(type, (event) => {
        this.isDraggedOver = holdsFiles(event.dataTransfer)
        if (this.isDraggedOver) event.preventDefault()
      })
    }
  }

  #route(): void {
    const name = navigation.current
    document.title = name === 'match' ? 'Shapevote' : `${VIEW_TITLES[name]} · Shapevote`
    attempt(async () => {
      const view = await loadView(name)
      if (name !== navigation.current) return
      if (this.view) this.#scrolls.set(this.view, scrollY)
      this.view = view
      requestAnimationFrame(() => scrollTo(0, this.#scrolls.get(view) ?? 0))
    })
  }

  #take(event: Event, transfer: DataTransfer | null): void {
    this.isDraggedOver = false
    if (!holdsFiles(transfer)) return
    event.preventDefault()
    notices.dismissError()
    attempt(async () => {
      const files = await transferredFiles(transfer)
      if (files.length === 0) throw new Error('That folder is empty.')
      // Not `this.view`: the one before stays on screen while the chosen one loads.
      const chosen = await loadView(navigation.current)
      const view = chosen.receive ? chosen : await goTo('match')
      await view.receive!(files)
    })
  }

  override render() {
    const current = navigation.current
    const libraries = shelf.all.map(({ id, name }): [string, string] => [id, name])
    return html`
      <header>
        <h1><img src="icon.svg" alt="" width="26" height="26" />Shapevote</h1>
        <nav aria-label="Views">
          ${Object.entries(VIEW_TITLES).map(
            ([name, title]) =>
              html`<a href="#${name}" aria-current=${name === current ? 'page' : nothing}>${title}</a>`,
          )}
        </nav>
        ${select('Library', libraries, shelf.chosenId, (id) => shelf.open(id))}
      </header>
      <main class=${this.isDraggedOver ? 'dragged-over' : nothing}>
        ${this.view}
        <div class="notices" role="status">${this.#notice(false)}</div>
        <div class="notices" role="alert">${this.#notice(true)}</div>
      </main>
    `
  }

  #notice(asError: boolean) {
    if (!notices.current || asError !== !!notices.current.isError) return nothing
    const { text, action } = notices.current
    const dismiss = (then?: () => unknown) => () => {
      notices.show(null)
      return then?.()
    }
    return html`<div class="notice">
      <p>${text}</p>
      ${action && button(action.text, dismiss(action.run))}
      ${button('Dismiss', dismiss(), { icon: 'clear', look: 'compact' })}
    </div>`
  }
}
