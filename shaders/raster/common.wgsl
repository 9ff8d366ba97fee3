// Comes before each kernel of this folder. Each has one invocation a pixel, and a pixel is one word of RGBA.

fn pixelIndex(group: vec3u, lane: u32) -> i32 {
  return groupIndex(group) * WORKGROUP_SIZE + i32(lane);
}

// Whether a pixel's eight neighbours are in the block. At a row's ends they wrap round, within `EDGE_MARGIN`.
fn hasNeighbours(i: i32, width: i32, height: i32) -> bool {
  return i > width && i < width * (height - 1) - 1;
}

// The means of four pairs of bytes, rounded up and rounded down.
fn meanUp(a: u32, b: u32) -> u32 {
  return (a | b) - (((a ^ b) & 0xfefefefeu) >> 1);
}

fn meanDown(a: u32, b: u32) -> u32 {
  return (a & b) + (((a ^ b) & 0xfefefefeu) >> 1);
}
