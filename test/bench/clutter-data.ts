import sharp from 'sharp'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { pictures } from './data.ts'
import { asPiece } from './scenes.ts'

/** Every other photo of the folder `backgrounds`, at 640 × 480: those that constants are tuned on, or the others. */
export function backgrounds(folder, isHeldOut) {
  const files = pictures(`${folder}/backgrounds`).sort((a, b) => (a.id < b.id ? -1 : 1))
  return Promise.all(
    files
      .filter((_, i) => i % 2 === +isHeldOut)
      .map(async ({ shape }) => {
        const data = new Uint8ClampedArray(await sharp(shape).resize(640, 480).ensureAlpha().raw().toBuffer())
        return { width: 640, height: 480, data }
      }),
  )
}

/** The first shape of each MPEG-7 class. Constants are tuned on those at even places. */
export async function firstOfEachClass(folder) {
  const firsts = pictures(`${folder}/mpeg7`).filter(({ label }, i, all) => label !== all[i - 1]?.label)
  const traced = await Promise.all(
    firsts.map(async (each) => ({ ...each, shape: toOutline((await readShape(each.shape)).figure) })),
  )
  return traced.filter(({ shape }) => 'rings' in shape).map(asPiece)
}
