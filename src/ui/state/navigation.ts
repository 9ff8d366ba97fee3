import type { Outline } from '../../index.ts'
import type { PickedFile } from '../io/pick-files.ts'
import { Model } from './model.ts'
import type { Picture } from './workspace.ts'

/** The page's views, in the order of their tabs. The address of each is #name. */
export const VIEW_TITLES = {
  match: 'Match',
  batch: 'Batch',
  sort: 'Sort',
  find: 'Find',
  trace: 'Trace',
  library: 'Library',
  lab: 'Lab',
  speed: 'Speed',
}

export type ViewName = keyof typeof VIEW_TITLES

/** What one view may hand to another. */
export interface Receiver {
  /** Takes files, such as those dropped or pasted while this view is showing. */
  receive?(files: PickedFile[]): void | Promise<void>
  /** Takes the separate objects of a picture. */
  receiveObjects?(name: string, shape: Outline, picture: Picture): Promise<void>
}

/** Which view is chosen. The address is the truth, so links and the Back button need no code. */
class Navigation extends Model {
  /** The shell sets this: it alone knows the views' code. */
  load!: (name: ViewName) => Promise<Receiver>

  constructor() {
    super()
    addEventListener('hashchange', () => this.changed())
  }

  get current(): ViewName {
    const name = location.hash.slice(1)
    return Object.hasOwn(VIEW_TITLES, name) ? (name as ViewName) : 'match'
  }
}

export const navigation = new Navigation()

export function goTo(name: ViewName): Promise<Receiver> {
  location.hash = name
  return navigation.load(name)
}
