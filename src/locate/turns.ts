// In a video the ways of proposing poses take turns, a frame each. What was found before is fitted in every frame.
import type { LocateSettings } from './limits.ts'

/** The first turns each have a share of the chains. The dense vote goes with the first, and boundaries have the last. */
export const CHAIN_TURNS = 4
export const DENSE_TURN = 0
export const BOUNDARY_TURN = CHAIN_TURNS

export const isTurnOf = (turn: number, { frame }: Pick<LocateSettings, 'frame'>): boolean =>
  frame === undefined || frame % (BOUNDARY_TURN + 1) === turn
