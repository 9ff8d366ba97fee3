// One invocation a pose vote. The accumulator has a cell for each shape, size, angle, y and x; it is nearly empty, so
// it is hashed. A vote reaches the 2 × 2 × 2 × 2 cells round it, with Gaussian weights. The first pass adds to those
// cells; the second, `reading`, tells each vote which of them is the fullest.

struct Parameters { count: i32, mask: i32, reading: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage, read_write> votes: array<PoseVote>;
@group(0) @binding(2) var<storage> bell: array<i32>;
// Cells are wider for larger shapes: each layer of sizes has its own scale.
@group(0) @binding(3) var<storage> zooms: array<i32>;
@group(0) @binding(4) var<storage, read_write> cells: array<atomic<i32>>;

fn hashed(key: i32) -> i32 {
  let mixed = (u32(key) ^ (u32(key) >> 15)) * 0x2c1b3c6d;
  return i32(mixed ^ (mixed >> 13));
}

// The weight of the cell before (0) or after (1) a place.
fn bellAt(place: i32, side: i32) -> i32 {
  return bell[abs(side * CELL_STEPS - (place & (CELL_STEPS - 1)))];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let v = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  if (v >= given.count) { return; }
  let vote = votes[v];
  if (vote.weight == 0 || u32(vote.size) >= (SIZE_CELLS - 1) * CELL_STEPS) { return; }
  for (var corner = 0; corner < 16; corner++) {
    let side = (vec4i(corner) >> vec4u(0, 1, 2, 3)) & vec4i(1);
    let layer = vote.size / CELL_STEPS + side.w;
    let turn = (vote.angle / CELL_STEPS + side.z) % TURN_CELLS;
    let at = (vote.place * zooms[layer]) >> vec2u(12);
    let plane = (vote.shape * SIZE_CELLS + layer) * TURN_CELLS + turn;
    let name = hashed(plane * 0x3779b1 + dot((at >> vec2u(6)) + side.xy, vec2i(0x1b873593, 0x632be5ab)));
    if (given.reading == 0) {
      let weight = (vote.weight * bellAt(vote.size, side.w) * bellAt(vote.angle, side.z)) >> 8;
      atomicAdd(&cells[name & given.mask], (weight * bellAt(at.x, side.x) * bellAt(at.y, side.y)) >> 16);
    } else {
      let total = atomicLoad(&cells[name & given.mask]);
      if (total > votes[v].count) {
        votes[v].cell = name;
        votes[v].count = total;
      }
    }
  }
}
