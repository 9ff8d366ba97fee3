import { VOTER_WORDS } from './kernels/constants.ts'
import type { Peak } from './peaks.ts'
import type { Scene } from './scene.ts'

/** The side of a patch, in pixels. */
const PATCH = 8
/** How many peaks are tried for any one place, so that the work grows with the scene and not with the library. */
const MOST_TRIES = 12
/** Where a find is sure, only a peak with this share of its support may still be a better one. */
const RIVAL_SUPPORT = 0.4

const patchIn = (voters: Int32Array, voter: number): number => voters[(voter + 1) * VOTER_WORDS - 1]

/** Shares the work of verifying out over a scene, patch by patch. */
export class Attention {
  readonly #scene: Scene
  readonly #columns: number
  readonly #tries: Int32Array
  /** The support that a peak needs. */
  readonly #bars: Int32Array

  constructor(scene: Scene) {
    this.#scene = scene
    this.#columns = Math.floor(scene.width / PATCH) + 1
    this.#tries = new Int32Array(this.#columns * (Math.floor(scene.height / PATCH) + 1))
    this.#bars = new Int32Array(this.#tries.length)
  }

  readonly patchOf = (x: number, y: number): number => Math.floor(y / PATCH) * this.#columns + Math.floor(x / PATCH)

  /** Whether most of a peak's votes come from places that are still open. */
  isOpen({ voters: ballots, support }: Peak, voters: Int32Array): boolean {
    let open = 0
    for (const voter of ballots) {
      const patch = patchIn(voters, voter)
      if (this.#tries[patch] < MOST_TRIES && this.#bars[patch] <= support) open++
    }
    return 2 * open >= ballots.length
  }

  /** Uses up one try of each of those places. */
  spend({ voters: ballots }: Peak, voters: Int32Array): void {
    for (const patch of new Set(ballots.map((voter) => patchIn(voters, voter)))) this.#tries[patch]++
  }

  /** A sure find from this peak accounts for these points of the edges. */
  settle({ support }: Peak, explained: number[]): void {
    const { values } = this.#scene.edges
    for (const point of explained) {
      const patch = this.patchOf(values[4 * point], values[4 * point + 1])
      this.#bars[patch] = Math.max(this.#bars[patch], RIVAL_SUPPORT * support)
    }
  }
}
