import type { Backend } from '../backend/backend.ts'
import { trackRings } from './cascade/describe.ts'
import type { Settings } from '../library/method.ts'
import type { Figure } from '../outline/figure.ts'
import { resample } from '../outline/resample.ts'
import { descriptorFor } from './described/descriptors.ts'
import { behind, type Picture } from './picture.ts'
import { sksPictures } from './sks/variants/pictures.ts'
import { tuningOf } from './tuning.ts'

const SIGHT_LINES = 40

function cascadePictures(figure: Figure): Picture[] {
  const [plain, closed] = trackRings(figure)
  const seen = resample(plain, true, SIGHT_LINES)
  const lines = new Float64Array(2 * seen.length).map((_, i) => seen[i & 2 ? 2 * (i >> 2) + (i & 1) : i & 1])
  return [
    {
      title: 'The outline as seen from one of its points',
      kind: 'plane',
      marks: [
        behind(plain),
        { points: lines, as: 'segments' },
        { points: seen.subarray(0, 2), as: 'dots', tone: 'second' },
      ],
    },
    {
      title: 'Seen again with its deep cuts filled',
      kind: 'plane',
      marks: [behind(plain), { points: closed, as: 'ring' }],
    },
  ]
}

/** What the chosen method makes of a figure. */
export async function picturesOf(figure: Figure, { method, tuning }: Settings, cpu: Backend): Promise<Picture[]> {
  if (method === 'cascade') return cascadePictures(figure)
  if (method === 'sks') return sksPictures(figure, tuningOf(method, tuning), cpu)
  return (await descriptorFor(method, tuning)).pictures(figure)
}
