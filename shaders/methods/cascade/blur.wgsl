// Spreads each vote of centre-vote.wgsl by the Gaussian stamp: one invocation a cell of either accumulator. The ballots
// have a border of half a stamp, so no cell needs a test.

struct Parameters { size: i32, width: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> ballots: array<i32>;
@group(0) @binding(2) var<storage> stamp: array<i32>;
@group(0) @binding(3) var<storage, read_write> cells: array<i32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let cell = i32(id.x);
  let line = cell / given.size;
  let side = given.size + given.width - 1;
  let corner = (line + line / given.size * (given.width - 1)) * side + cell % given.size;
  var sum = 0;
  for (var y = 0; y < given.width; y++) {
    for (var x = 0; x < given.width; x++) {
      sum += stamp[y * given.width + x] * ballots[corner + y * side + x];
    }
  }
  cells[cell] = sum;
}
