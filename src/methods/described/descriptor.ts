import type { Figure } from '../../outline/figure.ts'
import type { Matrix } from '../../types.ts'
import type { Picture } from '../picture.ts'

/** Taken from a method's type, which unlike a function's lets a descriptor of any kind be a `Descriptor<unknown>`. */
type Distance<Description> = { to(model: Description, limit: number): number }['to']

/**
 * A way to describe a shape and to compare two descriptions. `Described` makes a method of it: it derives the
 * library's descriptions, tries the query's mirror image, and turns distances into scores, poses and a confidence.
 */
export interface Descriptor<Description> {
  describe(figure: Figure): Description
  /**
   * The distance from a query to any model that may be turned by up to `turn` radians (π for any turn). It is 0 for
   * the shape itself, in any unit. Work may stop once it is sure to exceed `limit`, with any value above that.
   */
  distanceFrom(query: Description, turn: number): Distance<Description>
  /** Where the method yields a pose: what takes the model's own coordinates to the query's, without mirroring. */
  fit?(query: Description, model: Description, turn: number): Matrix
  /** A mirror image has the same description, so there is no need to try it, and no way to refuse it. */
  blindToMirror?: boolean
  pictures(figure: Figure): Picture[]
}
