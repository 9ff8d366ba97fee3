// Fourier descriptors (Levner, section 2.2).
import type { Figure } from '../../../outline/figure.ts'
import { norm } from '../../../outline/measure.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import { complexFunction, functionPicture } from './characteristic.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { behind } from '../../picture.ts'
import { boundaryPoints } from '../common/signatures.ts'
import { spectrumOf, synthesised, termOf } from '../../../outline/spectrum.ts'
import type { TuningOf } from '../../tuning.ts'
import { vectorDistanceFrom } from '../common/vector.ts'

const POINTS = 256
/** Strengths below this, in RMS radii, are mostly noise, and the square root does not magnify them. */
const FAINT = 0.002

export default function fourier({ signature, harmonics, smoothing }: TuningOf<'fourier'>): Descriptor<Float64Array> {
  /** A turn, a mirror image and another start point change only the phases. A real function's two sides are equal. */
  function magnitudes(figure: Figure): Float64Array {
    const spectrum = spectrumOf(complexFunction(boundaryPoints(figure, POINTS, smoothing), signature), harmonics)
    const orders = Array.from({ length: harmonics }, (_, i) => (signature === 'complex' ? [i + 1, -i - 1] : i + 1))
    return Float64Array.from(orders.flat(), (k) => norm(...termOf(spectrum, k)))
  }

  return {
    // Without the root, the two or three strongest waves would decide alone.
    describe: (figure) => magnitudes(figure).map((magnitude) => Math.sqrt(magnitude + FAINT)),
    distanceFrom: vectorDistanceFrom,
    blindToMirror: true,
    pictures(figure) {
      const points = boundaryPoints(figure, POINTS, smoothing)
      const rebuilt = synthesised(spectrumOf(points, harmonics), POINTS)
      return [
        {
          title: `Rebuilt from ${harmonics} harmonics`,
          kind: 'plane',
          marks: [behind(silhouette(figure)), { points: rebuilt, as: 'ring' }],
        },
        functionPicture(points, signature),
        { title: 'The strength of each wave, slowest first', kind: 'plot', as: 'bars', series: [magnitudes(figure)] },
      ]
    },
  }
}
