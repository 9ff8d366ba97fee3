// The pyramid's next level: the mean of each block of 2 × 2 pixels. An odd last row or column is left out.

struct Parameters { width: i32, height: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> halved: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = pixelIndex(group, lane);
  let columns = given.width / 2;
  if (i >= columns * (given.height / 2)) { return; }
  let top = 2 * ((i / columns) * given.width + i % columns);
  let bottom = top + given.width;
  halved[i] = meanUp(meanDown(pixels[top], pixels[bottom]), meanDown(pixels[top + 1], pixels[bottom + 1]));
}
