// Comes before every kernel, after the constants of src/backend/constants.ts.

// A dispatch of very many workgroups is folded into rows, so this may pass `Step.groups`: check it against the work.
fn groupIndex(group: vec3u) -> i32 {
  return i32(group.x + group.y * GROUPS_A_ROW);
}

// The packed words of src/sks/packing.ts.

fn placeOf(word: i32) -> vec2i {
  return vec2i(word & 1023, (word >> 10) & 1023) - PLANE_ORIGIN;
}

fn turnOf(pose: i32) -> i32 {
  return (pose >> 20) & 255;
}

fn isMirrored(pose: i32) -> bool {
  return (pose & (1 << 28)) != 0;
}

// The pose, moved to another cell of a grid that is centred on it.
fn movedTo(pose: i32, cell: i32, side: i32, spacing: i32) -> i32 {
  return pose + spacing * (cell % side - side / 2 + (cell / side - side / 2) * 1024);
}

// Where an offset lies in the polar table, or -1 beyond it.
fn polarIndex(offset: vec2i) -> i32 {
  let at = vec2u(offset + PLANE_ORIGIN);
  return select(-1, i32(at.y * 2 * PLANE_ORIGIN + at.x), all(at < vec2u(2 * PLANE_ORIGIN)));
}

// The u16 with this index, from the word that holds it.
fn halfOf(word: u32, index: i32) -> i32 {
  return i32(extractBits(word, 16 * u32(index & 1), 16));
}

// The first of the highest.
fn bestOf(peaks: vec4i) -> i32 {
  var best = 0;
  for (var p = 1; p < 4; p++) {
    if (peaks[p] > peaks[best]) { best = p; }
  }
  return best;
}

fn signedBytes(word: i32) -> vec4i {
  return (vec4i(word) << vec4u(24, 16, 8, 0)) >> vec4u(24);
}

// One of a description's phases, or its mirror image's.
fn phaseOf(phases: u32, index: i32, mirrored: i32) -> i32 {
  let phase = i32(extractBits(phases, 8 * u32(index), 8));
  return select(phase, TURNS / 2 - phase, mirrored == 1);
}

// See src/backend/cpu/kernels/verdict.ts.
fn verdict(cost: u32, turn: i32) -> u32 {
  let signed = extractBits(turn, 0, 8);
  return (cost << 8) | u32(((signed << 1) ^ (signed >> 31)) & (TURNS - 1));
}

// See POSE_VOTE_WORDS.
struct PoseVote { place: vec2i, angle: i32, size: i32, shape: i32, weight: i32, cell: i32, count: i32 }
