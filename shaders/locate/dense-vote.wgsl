// One invocation a cell of the picture. `responses` has a plane of bytes for each direction, which says how near an edge
// of that direction is. A pose is `DENSE_MARKS` offsets into them. The cell gets the greatest sum of any pose in its high
// half, and the first pose that has it in its low half.

struct Parameters { cells: i32, poses: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> responses: array<u32>;
@group(0) @binding(2) var<storage> offsets: array<u32>;
@group(0) @binding(3) var<storage, read_write> best: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let cell = u32(groupIndex(group) * WORKGROUP_SIZE) + lane;
  if (cell >= u32(given.cells)) { return; }
  var most = 0u;
  for (var pose = 0; pose < given.poses; pose++) {
    var sum = 0u;
    for (var i = 0; i < DENSE_MARKS; i++) {
      let at = cell + offsets[pose * DENSE_MARKS + i];
      sum += extractBits(responses[at >> 2], 8 * (at & 3), 8);
    }
    if (sum > most >> 16) { most = (sum << 16) | u32(pose); }
  }
  best[cell] = most;
}
