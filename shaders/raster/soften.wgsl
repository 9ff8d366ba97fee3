// Smooths each channel by 1:2:1, across and then down.

struct Parameters { width: i32, height: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> soft: array<u32>;

fn across(i: i32) -> u32 {
  return meanUp(meanDown(pixels[i - 1], pixels[i + 1]), pixels[i]);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = pixelIndex(group, lane);
  if (!hasNeighbours(i, given.width, given.height)) { return; }
  soft[i] = meanUp(meanDown(across(i - given.width), across(i + given.width)), across(i));
}
