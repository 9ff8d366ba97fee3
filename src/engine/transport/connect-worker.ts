import { drawSvg } from '../../input/draw-svg.ts'
import type { Shape } from '../../types.ts'
import { elementPixels, isPictureElement } from '../api/element-pixels.ts'
import { plainShape } from '../api/plain-shape.ts'

export { connectToThread as connect } from './remote.ts'

/** What the page's thread must do to a shape before the worker can take it. */
export const prepare = async (shape: Shape): Promise<Shape> =>
  isPictureElement(shape) ? elementPixels(shape) : drawSvg(plainShape(shape))
