// The vote: one workgroup a query, a candidate and a handedness, and one invocation a turn. Each point of the
// candidate's ink looks up its increment in the query's field. The verdict is how far the best turn's sum falls short
// of what the two shapes give themselves.

struct Parameters { queries: i32, keep: i32, first: i32, rows: i32, mirrors: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> descriptions: array<u32>;
@group(0) @binding(2) var<storage> priors: array<u32>;
@group(0) @binding(3) var<storage> candidates: array<i32>;
@group(0) @binding(4) var<storage> page: array<u32>;
@group(0) @binding(5) var<storage, read_write> evidence: array<u32>;
@group(0) @binding(6) var<storage> fields: array<u32>;

// Inverted, since workgroup memory starts as zeros.
var<workgroup> best: atomic<u32>;

@compute @workgroup_size(INK_ANGLES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let pair = groupIndex(group) / given.mirrors;
  let mirrored = groupIndex(group) % given.mirrors;
  let q = pair / given.keep;
  if (q >= given.queries) { return; }
  let row = candidates[pair] - given.first;
  if (row < 0 || row >= given.rows) { return; }
  let query = q * (DESCRIPTION_BYTES / 4);
  let model = row * (DESCRIPTION_BYTES / 4);

  let phase = phaseOf(page[model + PHASES_AT / 4], 2, mirrored);
  let turn = phaseOf(descriptions[query + PHASES_AT / 4], 2, 0) - phase + i32(lane) * (TURNS / INK_ANGLES);
  let prior = priors[q * TURNS + (turn & (TURNS - 1))];
  if (prior > 0) {
    let sign = 1 - 2 * mirrored;
    var sum = 0;
    for (var p = 0; p < INK_POINTS; p++) {
      let point = halfOf(page[model + INK_AT / 4 + p / 2], p);
      let line = (point >> 9) * INK_TANGENTS + ((sign * (point >> 6)) & 7);
      let angle = ((sign * point) & 63) + i32(lane);
      sum += halfOf(fields[q * (FIELD_BYTES / 4) + line * INK_ANGLES + angle / 2], angle);
    }
    let selfVotes = i32(descriptions[query + SELF_VOTE_AT / 4] + page[model + SELF_VOTE_AT / 4]);
    atomicMax(&best, ~verdict(u32(max(0, selfVotes - 2 * sum)) * prior * prior / PRIOR_UNIT, turn));
  }
  workgroupBarrier();
  if (lane == 0) { evidence[pair * EVIDENCE_WORDS + 4 + mirrored] = ~atomicLoad(&best); }
}
