import type { Tuning } from '../../types.ts'
import type { Descriptor } from './descriptor.ts'

type DescriptorMaker = (tuning: Tuning) => Descriptor<unknown>

const files = import.meta.glob<DescriptorMaker>('../**/*.descriptor.ts', { import: 'default' })

/** A method of the registry other than `cascade` and `sks` lies in NAME.descriptor.ts, and is loaded when first asked for. */
export const DESCRIPTORS = new Map(
  Object.entries(files).map(([path, load]) => [/([\w-]+)\.descriptor/.exec(path)![1], load]),
)
