import type { MethodName, Tuning } from '../../types.ts'
import type { Descriptor } from './descriptor.ts'
import { DESCRIPTORS } from './files.ts'
import { tuningOf } from '../tuning.ts'

export async function descriptorFor(method: MethodName, tuning: Tuning): Promise<Descriptor<unknown>> {
  const make = await DESCRIPTORS.get(method)!()
  return make(tuningOf(method, tuning))
}
