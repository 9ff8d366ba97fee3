import type { MethodName, Tuning } from '../../types.ts'
import type { Descriptor } from './descriptor.ts'
import { tuningOf, type TuningOf } from '../tuning.ts'

type DescriptorMaker<Name extends MethodName> = (tuning: TuningOf<Name>) => Descriptor<unknown>

/** Each is loaded when first asked for. */
const DESCRIPTORS: { [Name in MethodName]?: () => Promise<DescriptorMaker<Name>> } = {
  hough: async () => (await import('../classical/baselines/hough.ts')).hough,
  hausdorff: async () => (await import('../classical/baselines/hausdorff.ts')).hausdorff,
  fourier: async () => (await import('../classical/scalar/fourier.ts')).fourier,
  autoregressive: async () => (await import('../classical/scalar/autoregressive.ts')).autoregressive,
  'chain-code': async () => (await import('../classical/space-domain/chain-code.ts')).chainCodes,
  syntactic: async () => (await import('../classical/space-domain/syntactic.ts')).syntactic,
  polygon: async () => (await import('../classical/space-domain/polygon.ts')).polygon,
  'scale-space': async () => (await import('../classical/space-domain/scale-space.ts')).scaleSpace,
  hu: async () => (await import('../classical/baselines/hu.ts')).hu,
  hmm: async () => (await import('../classical/scalar/hmm.ts')).hmm,
  network: async () => (await import('../network/network.ts')).network,
  vmm: async () => (await import('../classical/space-domain/vmm.ts')).vmm,
}

/** For any method but `cascade` and `sks`. */
export async function descriptorFor(method: MethodName, tuning: Tuning): Promise<Descriptor<unknown>> {
  const make = (await DESCRIPTORS[method]!()) as DescriptorMaker<MethodName>
  return make(tuningOf(method, tuning))
}
