// Comes before each kernel of this folder.

// One of a description's phases, or its mirror image's.
fn phaseOf(phases: u32, index: i32, mirrored: i32) -> i32 {
  let phase = i32(extractBits(phases, 8 * u32(index), 8));
  return select(phase, TURNS / 2 - phase, mirrored == 1);
}

// See src/methods/cascade/kernels/verdict.ts.
fn verdict(cost: u32, turn: i32) -> u32 {
  let signed = extractBits(turn, 0, 8);
  return (cost << 8) | u32(((signed << 1) ^ (signed >> 31)) & (TURNS - 1));
}
