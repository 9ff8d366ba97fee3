// A reload keeps the drawing and the options. Each tab has its own.
import { onSheet } from './open-file.ts'
import { workspace, type Options, type Subject } from './workspace.ts'

const KEY = `shapevote workspace 1:${location.pathname}`
/** Storing waits for a pause, so that it costs a moving pen nothing. */
const PAUSE_MS = 400

interface Stored {
  options: Partial<Options>
  subject?: Subject
}

/** Of a picture only the outline is kept. The page makes a new example by itself. */
function keptOf({ origin, name, shape, scale, picture, svg, doubt }: Subject): Subject | undefined {
  if (origin === 'example' || workspace.generation === 0) return undefined
  return picture ? { ...onSheet(name, shape!), doubt: picture.doubt } : { origin, name, shape, scale, svg, doubt }
}

function store(): void {
  // An outline that is too large to store must not leave an older one in its place.
  for (const subject of [keptOf(workspace.subject), undefined]) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify({ options: workspace.options, subject } satisfies Stored))
    } catch {
      continue
    }
  }
}

function stored(): Stored {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)!) ?? { options: {} }
  } catch {
    // A browser that blocks storage throws on any use of it.
    return { options: {} }
  }
}

export function resumeWorkspace(): void {
  const { options, subject } = stored()
  // The reload may have brought a release with other options.
  workspace.set(Object.fromEntries(Object.entries(options).filter(([name]) => name in workspace.options)))
  if (subject) workspace.preset(subject)
  let timer = 0
  workspace.subscribe(() => {
    clearTimeout(timer)
    timer = window.setTimeout(store, PAUSE_MS)
  })
  addEventListener('pagehide', store)
}
