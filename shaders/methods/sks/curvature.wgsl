// DSS curvature (thesis, appendix A): one invocation a contour point. Each outline has CONTOUR_POINTS words in
// `pixels`, `segments` and `features`. A feature arrives as a place, and gains its κ bin.

struct Parameters { queries: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
// For each outline: its point count, and its radius in pixels.
@group(0) @binding(1) var<storage> sizes: array<vec2i>;
@group(0) @binding(2) var<storage> pixels: array<i32>;
@group(0) @binding(3) var<storage> thresholds: array<u32>;
@group(0) @binding(4) var<storage, read_write> segments: array<i32>;
@group(0) @binding(5) var<storage, read_write> features: array<i32>;

// The index that ends the longest standard line from `start` (A.2.1). The path may use two directions; x counts all
// its steps and y those in the second, and `remainder` is a x − b y − μ.
fn segmentEnd(ring: i32, count: i32, start: i32, direction: i32) -> i32 {
  var moves = vec2i();
  var slope = vec2i(1, 0);
  var remainder = 0;
  var point = vec2i();
  var upperFirst = point;
  var upperLast = point;
  var lowerFirst = point;
  var lowerLast = point;
  var at = start;
  loop {
    let next = (at + direction + count) % count;
    let heading = pixels[ring + next] - pixels[ring + at];
    if (moves.x == 0) { moves.x = heading; }
    if (moves.y == 0 && abs(heading) != abs(moves.x)) { moves.y = heading; }
    if (all(moves != vec2i(heading))) { break; }
    let rise = i32(heading != moves.x);
    point += vec2i(1, rise);
    remainder += slope.y - rise * slope.x;
    if (remainder < -1 || remainder > slope.x) { break; }
    if (remainder == -1) {
      lowerFirst = lowerLast;
      slope = point - upperFirst;
      remainder = 0;
    } else if (remainder == slope.x) {
      upperFirst = upperLast;
      slope = point - lowerFirst;
      remainder = slope.x - 1;
    }
    if (remainder == 0) { upperLast = point; }
    if (remainder == slope.x - 1) { lowerLast = point; }
    at = next;
  }
  return at;
}

// 64 times the length, rounded down exactly, however the device rounds a root.
fn fixedLength(v: vec2i) -> u32 {
  let square = u32(dot(v, v)) << 12;
  let root = u32(sqrt(f32(square))) + 1;
  return root - u32(root * root > square) - u32((root - 1) * (root - 1) > square);
}

// Equations A.5 to A.7 and 3.4, in integers: κ = 2 sin(v1 v0 v2) / |v1 v2|.
fn curvatureBin(behind: vec2i, ahead: vec2i, radius: i32) -> i32 {
  let turning = behind.x * ahead.y - behind.y * ahead.x;
  if (turning == 0) { return select(CURVATURE_BINS / 2, CURVATURE_BINS - 1, dot(behind, ahead) < 0); }
  let a = fixedLength(behind);
  let b = fixedLength(ahead);
  let sine = (((u32(abs(turning)) << 14) / max(a, b)) << 12) / min(a, b);
  let bend = sine * u32(radius) / fixedLength(behind + ahead);
  var level = 0;
  while (level < CURVATURE_BINS / 2 - 1 && bend >= thresholds[level]) { level++; }
  return CURVATURE_BINS / 2 + select(-1 - level, level, turning > 0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let index = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  let query = index / CONTOUR_POINTS;
  let i = index % CONTOUR_POINTS;
  if (query >= given.queries || i >= sizes[query].x) { return; }
  let ring = index - i;
  let back = segmentEnd(ring, sizes[query].x, i, -1);
  let forward = segmentEnd(ring, sizes[query].x, i, 1);
  let v0 = placeOf(pixels[index]);
  let bin = curvatureBin(v0 - placeOf(pixels[ring + back]), placeOf(pixels[ring + forward]) - v0, sizes[query].y);
  segments[index] = back | (forward << 16);
  features[index] |= bin << 20;
}
