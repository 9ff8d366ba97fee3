// The largest keys of each query (see `selectStep` for the contract): one workgroup a query. Four histograms, a byte at
// a time from the top, find the least key that is taken; then each invocation writes out its own stretch of the keys.

struct Parameters { queries: i32, count: i32, keep: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> chosen: array<i32>;

const LANES = 128;

var<workgroup> histogram: array<atomic<i32>, 256>;
// For each stretch: how many keys lie above the least, and how many equal it.
var<workgroup> counts: array<atomic<i32>, 2 * LANES>;

// The bytes of the least key that are known so far, and how many of the keys that start with them are taken. Every
// invocation works these out for itself: on Metal, wgpu can lose a plain workgroup variable that one lane writes.
var<private> least: u32;
var<private> ties: i32;

fn settleByte(shift: u32) {
  var digit = 255u;
  for (; digit > 0; digit--) {
    let count = atomicLoad(&histogram[digit]);
    if (count >= ties) { break; }
    ties -= count;
  }
  least |= digit << shift;
}

fn classOf(key: u32) -> vec2i {
  return vec2i(i32(key > least), i32(key == least && key > 0));
}

fn taken(seen: vec2i) -> i32 {
  return seen.x + min(seen.y, ties);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
  let query = groupIndex(group);
  if (query >= given.queries) { return; }
  let lane = i32(invocation);
  let row = query * given.count;
  ties = given.keep;
  for (var i = lane; i < given.keep; i += LANES) { chosen[query * given.keep + i] = -1; }

  for (var digit = 0u; digit < 4; digit++) {
    let shift = 24 - 8 * digit;
    for (var bin = lane; bin < 256; bin += LANES) { atomicStore(&histogram[bin], 0); }
    workgroupBarrier();
    for (var i = lane; i < given.count; i += LANES) {
      let rest = (keys[row + i] ^ least) >> shift;
      if (rest < 256) { atomicAdd(&histogram[rest], 1); }
    }
    workgroupBarrier();
    settleByte(shift);
    workgroupBarrier();
  }

  let stretch = (given.count + LANES - 1) / LANES;
  let end = min((lane + 1) * stretch, given.count);
  var own = vec2i();
  for (var i = lane * stretch; i < end; i++) { own += classOf(keys[row + i]); }
  atomicStore(&counts[2 * lane], own.x);
  atomicStore(&counts[2 * lane + 1], own.y);
  workgroupBarrier();
  storageBarrier();
  var seen = vec2i();
  for (var before = 0; before < lane; before++) {
    seen += vec2i(atomicLoad(&counts[2 * before]), atomicLoad(&counts[2 * before + 1]));
  }
  for (var i = lane * stretch; i < end; i++) {
    let at = taken(seen);
    seen += classOf(keys[row + i]);
    if (taken(seen) > at) { chosen[query * given.keep + at] = i; }
  }
}
