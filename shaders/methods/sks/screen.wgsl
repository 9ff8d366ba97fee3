// Estimates each model's peaks from its coarse table: one invocation a query and a model of this page. Each pose moves
// to the highest cell of a grid, those that trail the best by more than `margin` a sample are dropped, and the key is
// 1 + the best peak, or 0 for a candidate without poses.

struct Parameters { first: i32, rows: i32, queries: i32, slots: i32, samples: i32, side: i32, spacing: i32, margin: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> tables: array<u32>;
@group(0) @binding(2) var<storage> polar: array<u32>;
@group(0) @binding(3) var<storage> sizes: array<vec2i>;
@group(0) @binding(4) var<storage> features: array<i32>;
@group(0) @binding(5) var<storage> increments: array<i32>;
@group(0) @binding(6) var<storage, read_write> candidates: array<i32>;
@group(0) @binding(7) var<storage, read_write> keys: array<i32>;
// Working memory that only the CPU needs. `main` mentions it, because an unused binding drops out of the layout.
@group(0) @binding(8) var<storage> probes: array<u32>;

// All four poses read the same 32 bytes of the table.
fn sumsAt(query: i32, row: i32, centre: vec2i, flips: vec4i, turns: vec4i) -> vec4i {
  var sums = vec4i();
  for (var i = 0; i < given.samples; i++) {
    let feature = features[query * CONTOUR_POINTS + i * sizes[query].x / given.samples];
    let index = polarIndex(placeOf(feature) - centre);
    if (index < 0) { continue; }
    let place = halfOf(polar[index / 2], index);
    if ((place >> 8) >= COARSE_DISTANCE) { continue; }
    let ring = (feature >> 20) * 16 / CURVATURE_BINS * 16 + (place >> 8) * 16 / COARSE_DISTANCE;
    let thetas = ((vec4i(((place & 255) * 32 + 16) / ANGLE_BINS) ^ flips) + turns) & vec4i(31);
    for (var p = 0; p < 4; p++) {
      let word = tables[row * (COARSE_BYTES / 4) + ring * 8 + thetas[p] / 4];
      sums[p] += increments[extractBits(word, 8 * u32(thetas[p] & 3), 8)];
    }
  }
  return sums;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  let query = job / given.rows;
  let row = job % given.rows;
  if (query >= given.queries || arrayLength(&probes) == 0) { return; }
  let index = query * given.slots + given.first + row;
  let at = index * CANDIDATE_WORDS + 1;
  var poses = vec4i();
  var flips = vec4i();
  var turns = vec4i();
  for (var p = 0; p < 4; p++) {
    poses[p] = candidates[at + p];
    flips[p] = select(0, 31, isMirrored(poses[p]));
    turns[p] = (turnOf(poses[p]) * 32 + ANGLE_BINS / 2) / ANGLE_BINS;
  }

  var peaks = vec4i(-1);
  var cells = vec4i();
  for (var cell = 0; cell < given.side * given.side; cell++) {
    let centre = given.spacing * (vec2i(cell % given.side, cell / given.side) - given.side / 2);
    let sums = sumsAt(query, row, centre, flips, turns);
    let higher = (sums > peaks) & (poses >= vec4i());
    peaks = select(peaks, sums, higher);
    cells = select(cells, vec4i(cell), higher);
  }
  let best = peaks[bestOf(peaks)];
  for (var p = 0; p < 4; p++) {
    let stays = poses[p] >= 0 && peaks[p] >= best - given.margin * given.samples;
    candidates[at + p] = select(-1, movedTo(poses[p], cells[p], given.side, given.spacing), stays);
  }
  keys[index] = 1 + best;
}
