// The cascade's vote for where a posed shape's centre lies: one invocation a point of the query and a point of the
// shape, for each of the two accumulators. The pair votes for the centre that would bring them together, with a
// Gaussian weight for how far their tangents agree. blur.wgsl then spreads the votes.

struct Parameters { side: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
// x and y in sixteenths of a cell, and the tangent in 32nds of half a circle.
@group(0) @binding(1) var<storage> voters: array<vec4i>;
@group(0) @binding(2) var<storage> offsets: array<vec4i>;
@group(0) @binding(3) var<storage> agreements: array<i32>;
@group(0) @binding(4) var<storage, read_write> ballots: array<atomic<i32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let m = i32(id.x) / INK_POINTS;
  let vote = voters[id.x % INK_POINTS] - offsets[m];
  let cell = vote.xy >> vec2u(4);
  if (any(vec2u(cell) >= vec2u(u32(given.side)))) { return; }
  atomicAdd(&ballots[(m / INK_POINTS * given.side + cell.y) * given.side + cell.x], agreements[vote.z & 31]);
}
