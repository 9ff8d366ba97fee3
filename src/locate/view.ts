import type { Pairing } from './pairing.ts'
import type { Placement } from './placement.ts'
import type { Samples } from './samples.ts'
import type { Template } from './template.ts'

/** A paired template; a sample within `tolerance` pixels of its partner is seen. */
export interface View {
  template: Template
  samples: Samples
  placement: Placement
  pairing: Pairing
  tolerance: number
}
