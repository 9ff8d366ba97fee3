import { Model } from '../../src/methods/sks/variants/model-space.ts'
import { sksPictures } from '../../src/methods/sks/variants/pictures.ts'
import { votersOf } from '../../src/methods/sks/variants/voters.ts'
import { tuningOf } from '../../src/methods/tuning.ts'
import { frameOf } from '../../src/outline/frame.ts'
import { norm } from '../../src/outline/measure.ts'
import { resample } from '../../src/outline/resample.ts'
import { digitised } from '../../src/methods/sks/contour.ts'
import { libraryOf } from '../sks/library.ts'

const { cpu } = await libraryOf([])

export const votersFor = (figure, tuning) => votersOf(digitised(figure), tuningOf('sks', tuning), cpu)
export const modelOf = async (figure, tuning) =>
  new Model(await votersFor(figure, tuning), tuningOf('sks', tuning).features).cells

/** How far points along the outline are from the rebuilt one, and the other way round, in radii. */
export async function rebuildingErrors(figure, tuning) {
  const [, { marks }] = await sksPictures(figure, tuningOf('sks', tuning), cpu)
  const { radius } = frameOf([marks[0].points], true)
  return marks.flatMap(({ points }, which) => {
    const [from, to] = [resample(points, true, 300), resample(marks[1 - which].points, true, 2000)]
    return Array.from({ length: from.length / 2 }, (_, i) => {
      let least = Infinity
      for (let j = 0; j < to.length; j += 2)
        least = Math.min(least, norm(to[j] - from[2 * i], to[j + 1] - from[2 * i + 1]))
      return least / radius
    })
  })
}
