import { VIEW_TITLES, type ViewName } from '../state/navigation.ts'
import type { View } from '../widgets/view.ts'

const MODULES: Record<ViewName, () => Promise<{ default: new () => View }>> = {
  match: () => import('../views/match/match-view.ts'),
  batch: () => import('../views/batch/batch-view.ts'),
  sort: () => import('../views/sort/sort-view.ts'),
  find: () => import('../views/find/find-view.ts'),
  trace: () => import('../views/trace/trace-view.ts'),
  library: () => import('../views/library/library-view.ts'),
  lab: () => import('../views/lab/lab-view.ts'),
  speed: () => import('../views/speed/speed-view.ts'),
}

const made = new Map<ViewName, View>()

/** A view is loaded when it is first shown, and made once, so it keeps its state while others are showing. */
export async function loadView(name: ViewName): Promise<View> {
  const module = await MODULES[name]().catch(() => {
    throw new Error(`The ${VIEW_TITLES[name]} view could not be loaded. Check the connection, then reload the page.`)
  })
  if (!made.has(name)) made.set(name, new module.default())
  return made.get(name)!
}
