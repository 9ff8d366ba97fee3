import { Bitmap } from '../../outline/bitmap.ts'
import type { Figure } from '../../outline/figure.ts'
import { frameOf } from '../../outline/frame.ts'
import { chain, similarity, transformPath } from '../../outline/matrix.ts'
import { silhouette } from '../../outline/silhouette.ts'
import type { Matrix } from '../../types.ts'

/** The retina's width and height, in receptors. */
export const RETINA = 80
/** The RMS radius at which a shape is shown, in receptors. That of a thin bar is 0.58 of its reach, so a bar fits. */
export const SHOWN_RADIUS = 16
/** Receptors round the rim that stay dark, so that no receptive field reaches beyond the retina. */
const RIM = 10
/** Each receptor averages this many pixels each way, so that a slanted edge is not a staircase. */
const FINENESS = 4

export interface Sight {
  /** From 0 to 1, row by row. */
  image: Float32Array
  /** Takes the shape's own coordinates to receptors from the retina's middle. It never turns. */
  fixation: Matrix
}

/** The silhouette as a grey picture. The eye has found the shape's centre and size, but nothing of its orientation. */
export function look(figure: Figure): Sight {
  const ring = silhouette(figure)
  const { x, y, rmsRadius, radius } = frameOf([ring], true)
  const scale = Math.min(SHOWN_RADIUS / rmsRadius, (RETINA / 2 - RIM) / radius)
  const fixation = similarity(0, scale, -scale * x, -scale * y)
  const side = RETINA * FINENESS
  const shown = transformPath(chain(fixation, similarity(0, FINENESS, side / 2, side / 2)), ring)
  // Drawing the outline too keeps a part that is thinner than a pixel in sight.
  const { bits } = new Bitmap(side, side).fill([shown]).draw(shown, true)
  const image = new Float32Array(RETINA * RETINA)
  bits.forEach((word, i) => {
    const row = Math.floor((32 * i) / side / FINENESS)
    for (let x = (32 * i) % side; word !== 0; word >>>= 1, x++) {
      image[row * RETINA + Math.floor(x / FINENESS)] += (word & 1) / FINENESS ** 2
    }
  })
  return { image, fixation }
}
