import type { View } from '../widgets/view.ts'

/** The page's views, in the order of their tabs. Each is loaded when it is first shown; its address is #name. */
export const VIEWS = {
  match: { title: 'Match', load: () => import('../views/match/match-view.ts') },
  batch: { title: 'Batch', load: () => import('../views/batch/batch-view.ts') },
  find: { title: 'Find', load: () => import('../views/find/find-view.ts') },
  trace: { title: 'Trace', load: () => import('../views/trace/trace-view.ts') },
  library: { title: 'Library', load: () => import('../views/library/library-view.ts') },
  lab: { title: 'Lab', load: () => import('../views/lab/lab-view.ts') },
  speed: { title: 'Speed', load: () => import('../views/speed/speed-view.ts') },
} satisfies Record<string, { title: string; load: () => Promise<{ default: new () => View }> }>

export type ViewName = keyof typeof VIEWS

const made = new Map<ViewName, View>()

/** A view is made once, so it keeps its state while others are showing. */
export async function loadView(name: ViewName): Promise<View> {
  const module = await VIEWS[name].load().catch(() => {
    throw new Error(`The ${VIEWS[name].title} view could not be loaded. Check the connection, then reload the page.`)
  })
  if (!made.has(name)) made.set(name, new module.default())
  return made.get(name)!
}

export function viewInAddress(): ViewName {
  const name = location.hash.slice(1)
  return Object.hasOwn(VIEWS, name) ? (name as ViewName) : 'match'
}

export function goTo(name: ViewName): Promise<View> {
  location.hash = name
  return loadView(name)
}
