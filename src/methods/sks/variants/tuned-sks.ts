import { CpuBackend } from '../../../backend/cpu/cpu-backend.ts'
import type { Heap } from '../../../backend/heap.ts'
import type { Settings } from '../../../library/method.ts'
import type { Store } from '../../../library/store.ts'
import { Sks } from '../sks.ts'
import type { Voting } from '../voting.ts'

/** SKS with its `tuning`. The variants' code loads only when one is asked for, and the latest one's models are kept. */
export class TunedSks extends Sks {
  readonly #store: Store
  readonly #cpu: CpuBackend
  #kept?: { key: string; voting: Voting }

  constructor(store: Store, heap: Heap) {
    super(store, heap)
    this.#store = store
    this.#cpu = new CpuBackend(heap)
  }

  protected override async votingFor(settings: Settings): Promise<Voting> {
    if (Object.keys(settings.tuning).length === 0) return super.votingFor(settings)
    const { variantOf, VariantVoting } = await import('./variant-voting.ts')
    const variant = variantOf(settings)
    if (!variant) return super.votingFor(settings)
    const key = JSON.stringify(variant)
    if (this.#kept?.key !== key) this.#kept = { key, voting: new VariantVoting(this.#store, variant, this.#cpu) }
    return this.#kept.voting
  }
}
