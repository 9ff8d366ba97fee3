// Comes before each kernel of this folder. It reads the packed words of src/methods/sks/packing.ts.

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

// The first of the highest.
fn bestOf(peaks: vec4i) -> i32 {
  var best = 0;
  for (var p = 1; p < 4; p++) {
    if (peaks[p] > peaks[best]) { best = p; }
  }
  return best;
}
