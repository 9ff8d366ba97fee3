// The squared distance between signatures, as a key for `select`: one invocation a query and a shape of this page.
// A difference counts up to 127. The key is the distance and then the tie-break, inverted; a skipped slot keeps 0.

struct Parameters { queries: i32, slots: i32, first: i32, rows: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> signatures: array<i32>;
@group(0) @binding(2) var<storage> skipped: array<u32>;
@group(0) @binding(3) var<storage> page: array<i32>;
@group(0) @binding(4) var<storage, read_write> keys: array<i32>;

const WORDS = SIGNATURE_BYTES / 4;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let job = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  let query = job / given.rows;
  let row = job % given.rows;
  let slot = given.first + row;
  if (query >= given.queries) { return; }
  if (extractBits(skipped[query * ((given.slots + 31) / 32) + slot / 32], u32(slot % 32), 1) == 1) { return; }
  var squared = 0;
  for (var w = 0; w < WORDS; w++) {
    let gaps = min(abs(signedBytes(signatures[query * WORDS + w]) - signedBytes(page[row * WORDS + w])), vec4i(127));
    squared += dot(gaps, gaps);
  }
  keys[query * given.slots + slot] = ~((squared << TIE_BITS) | (page[row * WORDS] & ((1 << TIE_BITS) - 1)));
}
