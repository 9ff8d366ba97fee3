import type { MethodName } from '../types.ts'
import type { Descriptor } from './descriptor.ts'
import type { TuningOf } from './tuning.ts'

export type DescriptorMaker<Name extends MethodName> = (tuning: TuningOf<Name>) => Descriptor<unknown>

/** Each is loaded when first asked for. */
export const DESCRIPTORS: { [Name in MethodName]?: () => Promise<DescriptorMaker<Name>> } = {
  hu: async () => (await import('./hu.ts')).hu,
}
