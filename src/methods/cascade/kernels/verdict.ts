import { TURNS } from './constants'

/**
 * A cost with the turn that gave it. The least verdict has the least cost and, among equals, the smallest turn: the
 * low byte counts 0, −1, 1, −2 and so on.
 */
export function verdict(cost: u32, turn: i32): u32 {
  const signed = (turn << 24) >> 24
  return (cost << 8) | (((signed << 1) ^ (signed >> 31)) & (TURNS - 1))
}
