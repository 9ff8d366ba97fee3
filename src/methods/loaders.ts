import type { Heap } from '../backend/heap.ts'
import type { Method } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import { DESCRIPTORS } from './described/files.ts'

type Loader = () => Promise<new (store: Store, heap: Heap) => Method>

const described: Loader = async () => (await import('./described/described.ts')).DescriptorMethod

/** Every method but the cascade, which each library carries. Each is loaded when first asked for. */
export const LAZY_METHODS: Record<string, Loader> = {
  sks: async () => (await import('./sks/variants/tuned-sks.ts')).TunedSks,
  ...Object.fromEntries([...DESCRIPTORS.keys()].map((name) => [name, described])),
}
