import { holding, words, type Backend, type Scratch, type Step } from '../../backend/backend.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import type { Pixels } from '../../types.ts'
import { GRADIENT_BITS, OFFSET_STEPS } from '../kernels/constants.ts'

/** Thin edges: a word a pixel, which is 0 where there is none. */
export interface EdgePicture {
  width: number
  height: number
  words: Int32Array
}

/** Sobel's gradient counts 8 for one level of 255 a pixel. */
export const gradientX = (word: number): number => (word << (32 - GRADIENT_BITS)) >> (32 - GRADIENT_BITS)
export const gradientY = (word: number): number => (word << (32 - 2 * GRADIENT_BITS)) >> (32 - GRADIENT_BITS)
/** In pixels from the pixel's centre: along x where the gradient is more across than down, and else along y. */
export const offsetOf = (word: number): number => (word >> (2 * GRADIENT_BITS)) / OFFSET_STEPS

/** A step of about six levels gives this gradient, and a camera's noise of three levels seldom does. */
const LEAST_GRADIENT = 16

/** The edges of a picture at its own size, at half that, and so on. It is uploaded once and read back once. */
export async function edgePyramid(
  pixels: Pixels,
  levels: number,
  backend: Backend,
  least = LEAST_GRADIENT,
): Promise<EdgePicture[]> {
  const steps: Step[] = []
  const add = (kernel: string, blocks: Scratch[], parameters: number[], count: number) =>
    steps.push({ kernel, stage: 'edges', blocks, parameters, groups: Math.ceil(count / WORKGROUP_SIZE) })
  const sizes = Array.from({ length: levels }, (_, i) => ({ width: pixels.width >> i, height: pixels.height >> i }))
  const gradients = words(pixels.width * pixels.height)
  let picture = holding(pixels.data)
  const edges = sizes.map(({ width, height }, level) => {
    const count = width * height
    if (level > 0) {
      const finer = sizes[level - 1]
      add('halve', [picture, (picture = words(count))], [finer.width, finer.height], count)
    }
    // The edges take the place of the softened picture.
    const soft = words(count)
    add('soften', [picture, soft], [width, height], count)
    add('colourGradient', [soft, gradients], [width, height], count)
    add('thinEdges', [gradients, soft], [width, height, least], count)
    return soft
  })
  const read = await backend.run(steps, edges)
  return sizes.map((size, level) => ({ ...size, words: read[level] }))
}
