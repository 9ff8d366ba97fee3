// A query's field: for each (d, tangent, θ) cell, the sum of the Gaussian increments from all of its ink, over 64.
// One invocation fills two neighbouring angles, which share a word, in both copies of the row.

struct Parameters { queries: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> descriptions: array<u32>;
// See `voteGaussians`.
@group(0) @binding(2) var<storage> gaussians: array<u32>;
@group(0) @binding(3) var<storage, read_write> fields: array<i32>;

const HALF_ROW = INK_ANGLES / 2;

fn gaussianAt(row: i32, angle: i32) -> i32 {
  return halfOf(gaussians[row * INK_ANGLES + angle / 2], angle);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  let row = job / HALF_ROW;
  let query = row / (INK_RINGS * INK_TANGENTS);
  if (query >= given.queries) { return; }
  var sums = vec2i(32);
  for (var p = 0; p < INK_POINTS; p++) {
    let point = halfOf(descriptions[(query * DESCRIPTION_BYTES + INK_AT) / 4 + p / 2], p);
    let rings = (point >> 9) * INK_RINGS + row / INK_TANGENTS % INK_RINGS;
    let tangents = INK_RINGS * INK_RINGS + ((row - (point >> 6)) & 7);
    for (var half = 0; half < 2; half++) {
      let angle = (2 * job + half - point) & 63;
      sums[half] += (gaussianAt(rings, angle) * gaussianAt(tangents, angle) + 0x4000) >> 15;
    }
  }
  let word = (sums.x >> 6) | ((sums.y >> 6) << 16);
  fields[row * INK_ANGLES + job % HALF_ROW] = word;
  fields[row * INK_ANGLES + job % HALF_ROW + HALF_ROW] = word;
}
