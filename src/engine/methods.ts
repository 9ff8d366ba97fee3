import type { Heap } from '../backend/heap.ts'
import type { Method } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { MethodName } from '../types.ts'

type Loader = () => Promise<new (store: Store, heap: Heap) => Method>

const described: Loader = async () => (await import('../methods/described/described.ts')).Described

/** Every method but the cascade, which each library carries. Each is loaded when first asked for. */
export const LAZY_METHODS: Record<Exclude<MethodName, 'cascade'>, Loader> = {
  sks: async () => (await import('../methods/sks/variants/tuned-sks.ts')).TunedSks,
  hough: described,
  hausdorff: described,
  hu: described,
  fourier: described,
  autoregressive: described,
  'chain-code': described,
  syntactic: described,
  polygon: described,
  'scale-space': described,
  hmm: described,
  vmm: described,
  network: described,
}

export const METHOD_NAMES = ['cascade', ...Object.keys(LAZY_METHODS)]
