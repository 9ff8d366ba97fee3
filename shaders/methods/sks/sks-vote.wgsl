// Equations 3.6 and 3.14: one workgroup a chosen candidate. The invocation for a contour point and an accumulator cell
// finds the model's nearest occupied cell, and adds that distance's fixed-point increment atomically to a tile of each
// accumulator. Each pose then moves to its tile's peak, and those that trail the best by more than `margin` a sample
// are dropped. `output` says what `results` gets; a key is 1 + the best peak.

struct Parameters {
  first: i32, rows: i32, queries: i32, listed: i32, keep: i32,
  mostSamples: i32, side: i32, spacing: i32, margin: i32, reach: i32, output: i32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> models: array<u32>;
@group(0) @binding(2) var<storage> polar: array<u32>;
@group(0) @binding(3) var<storage> sizes: array<vec2i>;
@group(0) @binding(4) var<storage> features: array<i32>;
@group(0) @binding(5) var<storage> increments: array<i32>;
@group(0) @binding(6) var<storage, read_write> candidates: array<i32>;
@group(0) @binding(7) var<storage> chosen: array<i32>;
@group(0) @binding(8) var<storage, read_write> results: array<i32>;

const LANES = 128;
const PLANE = MODEL_PLANE / 4;

var<workgroup> tiles: array<atomic<i32>, 4 * TILE_CELLS>;

fn firstCell(model: i32, theta: i32) -> i32 {
  return halfOf(models[model + 3 * PLANE + theta / 2], theta);
}

fn bytesOf(word: u32) -> vec4i {
  return vec4i((vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(255));
}

// Four cells a word. Those that share a word with the range are real cells or far-off padding, and do no harm.
fn scan(model: i32, low: i32, high: i32, v: vec3i) -> i32 {
  var least = vec4i(0xffff);
  let end = model + (firstCell(model, high) + 3) / 4;
  for (var at = model + firstCell(model, low) / 4; at < end; at++) {
    let kappa = bytesOf(models[at]) - v.x;
    let d = bytesOf(models[at + PLANE]) - v.y;
    let theta = bytesOf(models[at + 2 * PLANE]) - v.z;
    least = min(least, kappa * kappa + d * d + theta * theta);
  }
  return min(min(least.x, least.y), min(least.z, least.w));
}

fn nearestWithin(model: i32, v: vec3i, window: i32) -> i32 {
  let low = v.z - window;
  let high = v.z + window + 1;
  var least = scan(model, max(low, 0), min(high, ANGLE_BINS), v);
  if (low < 0) { least = min(least, scan(model, low + ANGLE_BINS, ANGLE_BINS, v + vec3i(0, 0, ANGLE_BINS))); }
  if (high > ANGLE_BINS) { least = min(least, scan(model, 0, high - ANGLE_BINS, v - vec3i(0, 0, ANGLE_BINS))); }
  return least;
}

// |v − g(v)|², or reach² if that is less.
fn nearest(model: i32, v: vec3i) -> i32 {
  let found = min(nearestWithin(model, v, NEAR_BINS), given.reach * given.reach);
  if (found <= (NEAR_BINS + 1) * (NEAR_BINS + 1)) { return found; }
  return min(found, nearestWithin(model, v, i32(sqrt(f32(found)))));
}

fn castVotes(model: i32, query: i32, samples: i32, p: i32, pose: i32, lane: i32) {
  let cells = given.side * given.side;
  for (var vote = lane; vote < samples * cells; vote += LANES) {
    let cell = vote % cells;
    let feature = features[query * CONTOUR_POINTS + vote / cells * sizes[query].x / samples];
    let index = polarIndex(placeOf(feature) - placeOf(movedTo(pose, cell, given.side, given.spacing)));
    if (index < 0) { continue; }
    let place = halfOf(polar[index / 2], index);
    if ((place >> 8) >= DISTANCE_BINS + given.reach) { continue; }
    let theta = (select(place & 255, ANGLE_BINS - 1 - (place & 255), isMirrored(pose)) + turnOf(pose)) % ANGLE_BINS;
    atomicAdd(&tiles[p * TILE_CELLS + cell], increments[nearest(model, vec3i(feature >> 20, place >> 8, theta))]);
  }
}

// Of equals, the centre; or else the first.
fn highestCell(p: i32) -> i32 {
  let cells = given.side * given.side;
  var highest = cells / 2;
  for (var cell = 0; cell < cells; cell++) {
    if (atomicLoad(&tiles[p * TILE_CELLS + cell]) > atomicLoad(&tiles[p * TILE_CELLS + highest])) { highest = cell; }
  }
  return highest;
}

fn tally(job: i32, index: i32, samples: i32) {
  let at = index * CANDIDATE_WORDS + 1;
  var peaks = vec4i(-1);
  for (var p = 0; p < 4; p++) {
    if (candidates[at + p] < 0) { continue; }
    let cell = highestCell(p);
    peaks[p] = atomicLoad(&tiles[p * TILE_CELLS + cell]);
    candidates[at + p] = movedTo(candidates[at + p], cell, given.side, given.spacing);
  }
  let best = bestOf(peaks);
  for (var p = 0; p < 4; p++) {
    if (peaks[p] < peaks[best] - given.margin * samples) { candidates[at + p] = -1; }
  }
  if (given.output == VOTE_KEYS) { results[index] = 1 + peaks[best]; }
  if (given.output == VOTE_PEAKS) {
    results[2 * job] = 1 + peaks[best];
    results[2 * job + 1] = candidates[at + best];
  }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let job = groupIndex(group);
  let lane = i32(invocation);
  let query = job / given.keep;
  if (query >= given.queries || chosen[job] < 0) { return; }
  let index = query * given.listed + chosen[job];
  let row = candidates[index * CANDIDATE_WORDS] - given.first;
  let onPage = row >= 0 && row < given.rows;
  let samples = min(sizes[query].x, given.mostSamples);
  for (var p = 0; p < 4; p++) {
    let pose = candidates[index * CANDIDATE_WORDS + 1 + p];
    if (onPage && pose >= 0) { castVotes(row * (MODEL_BYTES / 4), query, samples, p, pose, lane); }
  }
  workgroupBarrier();
  storageBarrier();
  if (!onPage) { return; }
  if (lane == 0) { tally(job, index, samples); }
  if (given.output == VOTE_TILES && lane < 4 * TILE_CELLS) {
    results[4 * TILE_CELLS * job + lane] = atomicLoad(&tiles[lane]);
  }
}
