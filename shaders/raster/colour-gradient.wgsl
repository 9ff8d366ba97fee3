// Sobel's gradient in the channel where it is steepest, so that red on green is an edge too. It is written as two i16.

struct Parameters { width: i32, height: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> soft: array<u32>;
@group(0) @binding(2) var<storage, read_write> gradients: array<i32>;

fn channelsOf(i: i32) -> vec4i {
  return vec4i((vec4u(soft[i]) >> vec4u(0, 16, 8, 24)) & vec4u(255));
}

fn difference(i: i32, step: i32) -> vec4i {
  return channelsOf(i + step) - channelsOf(i - step);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = pixelIndex(group, lane);
  if (!hasNeighbours(i, given.width, given.height)) { return; }
  let falling = difference(i, given.width + 1);
  let rising = difference(i, 1 - given.width);
  let x = falling + rising + 2 * difference(i, 1);
  let y = falling - rising + 2 * difference(i, given.width);
  let squares = x * x + y * y;
  var steepest = 0;
  for (var channel = 1; channel < 4; channel++) {
    if (squares[channel] > squares[steepest]) { steepest = channel; }
  }
  gradients[i] = (x[steepest] & 0xffff) | (y[steepest] << 16);
}
