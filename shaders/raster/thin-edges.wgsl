// Keeps the gradients that are steeper than both neighbours across the edge, along x or y, whichever is nearer to the
// gradient (Devernay 1995). A parabola through the three puts the edge between pixels. Other pixels get 0.

struct Parameters { width: i32, height: i32, least: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> gradients: array<i32>;
@group(0) @binding(2) var<storage, read_write> edges: array<i32>;

fn gradientAt(i: i32) -> vec2i {
  return vec2i(extractBits(gradients[i], 0, 16), gradients[i] >> 16);
}

fn squareAt(i: i32) -> i32 {
  return dot(gradientAt(i), gradientAt(i));
}

// Twice the root, rounded down. A GPU's own root may be a little off.
fn root(square: i32) -> i32 {
  let near = i32(sqrt(f32(4 * square + 1)) + 0.5);
  return near - i32(near * near > 4 * square);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = pixelIndex(group, lane);
  if (i >= given.width * given.height) { return; }
  edges[i] = 0;
  let at = vec2i(i % given.width, i / given.width);
  if (any(at < vec2i(EDGE_MARGIN)) || any(at >= vec2i(given.width, given.height) - EDGE_MARGIN)) { return; }
  let gradient = gradientAt(i);
  let step = select(given.width, 1, abs(gradient.x) >= abs(gradient.y));
  let here = squareAt(i);
  let before = squareAt(i - step);
  let after = squareAt(i + step);
  if (here < given.least * given.least || here <= before || here < after) { return; }
  let rise = root(here) - root(before);
  let fall = root(here) - root(after);
  let offset = (rise - fall) * (OFFSET_STEPS / 2) / max(rise + fall, 1);
  let packed = gradient & vec2i((1 << GRADIENT_BITS) - 1);
  edges[i] = packed.x | (packed.y << GRADIENT_BITS) | (offset << (2 * GRADIENT_BITS));
}
