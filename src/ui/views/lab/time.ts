import { milliseconds } from '../../util/format.ts'

/** Browsers round their clocks to a tenth of a millisecond, or coarser. */
export const CLOCK_STEP_MS = 0.1

export const roughly = (ms: number): string =>
  ms < CLOCK_STEP_MS / 2 ? `under ${milliseconds(CLOCK_STEP_MS)}` : milliseconds(Number(ms.toFixed(ms < 10 ? 1 : 0)))
