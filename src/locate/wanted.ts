import type { Hit } from '../library/method.ts'
import type { Catalogue } from './catalogue.ts'
import type { Template } from './template.ts'

/** The shapes that are looked for. */
export interface Wanted {
  catalogues: Catalogue[]
  /** Nothing for a slot that is to be passed over. */
  templateOf(slot: number): Template | undefined
  /** How many different shapes they amount to. */
  choice: number
  /** How many times as long as usual their shortest fragments are. */
  coarseness: number
  /** Their slots, where they are so few that each can be compared with every whole outline of a picture. */
  few?: number[]
  /** Poses in the scene's pixels to try besides those that are voted for. */
  candidates?: Hit[]
  /** How many peaks are tried in all. By default only each place has a limit. */
  mostTries?: number
}
