// Cyclic time warping of two tracks: one workgroup a query, a candidate and a handedness. The invocations first fill
// the table of distances between points together, two to a word; then each warps from its own start, within `band`
// points of the diagonal. A step along both rings costs twice the distance, and one along either the distance and
// `penalty`. A mirrored query runs backwards, with its odd channels negated.

struct Parameters {
  queries: i32, keep: i32, first: i32, rows: i32, mirrors: i32,
  track: i32, trackAt: i32, points: i32, band: i32, penalty: i32, oddChannels: i32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> descriptions: array<i32>;
@group(0) @binding(2) var<storage> priors: array<u32>;
@group(0) @binding(3) var<storage> candidates: array<i32>;
@group(0) @binding(4) var<storage> page: array<i32>;
@group(0) @binding(5) var<storage, read_write> evidence: array<u32>;

// Sums saturate here, as the CPU's 16-bit lanes do.
const BLOCKED = 65535;

var<workgroup> distances: array<u32, PLAIN_POINTS * PLAIN_POINTS / 2>;
// Inverted, since workgroup memory starts as zeros.
var<workgroup> best: atomic<u32>;

// The floor of the distance. `sqrt` may be off by a little, so the result is checked in integers.
fn distanceOf(query: i32, model: i32, j: i32, i: i32, mirrored: i32) -> u32 {
  let at = query + 2 * select(j, -j & (given.points - 1), mirrored == 1);
  var squared = 0;
  for (var w = 0; w < 2; w++) {
    let odd = (vec4i(mirrored * given.oddChannels) >> (vec4u(0, 1, 2, 3) + u32(4 * w))) & vec4i(1);
    let gaps = signedBytes(descriptions[at + w]) * (1 - 2 * odd) - signedBytes(page[model + 2 * i + w]);
    squared += dot(gaps, gaps);
  }
  let root = i32(sqrt(f32(squared) + 0.5) + 0.5);
  return u32(root - i32(root * root > squared));
}

fn warp(start: i32) -> i32 {
  let odd = given.points / STARTS - 1;
  var costs: array<i32, 2 * PLAIN_BAND + 2>;
  for (var b = 0; b <= 2 * given.band + 1; b++) { costs[b] = select(BLOCKED, 0, b == given.band || b == given.band + odd); }
  for (var i = 0; i < given.points; i++) {
    var left = BLOCKED;
    for (var b = 0; b <= 2 * given.band; b++) {
      let j = (start + i + b - given.band) & (given.points - 1);
      let distance = halfOf(distances[(i * given.points + j) / 2], j);
      left = min(BLOCKED, distance + min(costs[b] + distance, min(costs[b + 1], left) + given.penalty));
      costs[b] = left;
    }
  }
  return min(costs[given.band], costs[given.band + odd]);
}

@compute @workgroup_size(STARTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let pair = groupIndex(group) / given.mirrors;
  let mirrored = groupIndex(group) % given.mirrors;
  let q = pair / given.keep;
  if (q >= given.queries) { return; }
  let row = candidates[pair] - given.first;
  if (row < 0 || row >= given.rows) { return; }
  let query = q * (DESCRIPTION_BYTES / 4);
  let model = row * (DESCRIPTION_BYTES / 4);
  let lane = i32(invocation);

  let track = given.trackAt / 4;
  for (var cell = 2 * lane; cell < given.points * given.points; cell += 2 * STARTS) {
    let i = cell / given.points;
    let j = cell % given.points;
    let low = distanceOf(query + track, model + track, j, i, mirrored);
    distances[cell / 2] = low | (distanceOf(query + track, model + track, j + 1, i, mirrored) << 16);
  }
  workgroupBarrier();

  let phase = phaseOf(u32(descriptions[query + PHASES_AT / 4]), given.track, mirrored);
  let offset = phase - phaseOf(u32(page[model + PHASES_AT / 4]), given.track, 0);
  let turn = (offset + lane * (TURNS / STARTS)) * (1 - 2 * mirrored);
  let prior = priors[q * TURNS + (turn & (TURNS - 1))];
  if (prior > 0) { atomicMax(&best, ~verdict(prior * u32(warp(lane * given.points / STARTS)), turn)); }
  workgroupBarrier();
  if (lane == 0) { evidence[pair * EVIDENCE_WORDS + 2 * given.track + mirrored] = ~atomicLoad(&best); }
}
