// One invocation a fragment of the scene. It searches the k-d tree of src/locate/tree.ts, best branch first, for the
// nearest library fragments. Each of those says where its shape would lie, which is written as a pose vote with a
// Gaussian weight for how alike the two fragments are. pose-vote.wgsl then adds the votes up.

struct Parameters { count: i32, leaves: i32, reach: i32, probes: i32 }
// Which way a fragment's x axis points and how long it is: as a vector, and as an angle and a logarithm.
struct Voter { description: vec4i, place: vec2i, axis: vec2i, angle: i32, size: i32, mirrored: i32, region: i32 }
struct Place { slot: i32, centre: i32, angle: i32, size: i32 }

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage> voters: array<Voter>;
@group(0) @binding(2) var<storage> tree: array<i32>;
@group(0) @binding(3) var<storage> descriptions: array<vec4i>;
@group(0) @binding(4) var<storage> places: array<Place>;
@group(0) @binding(5) var<storage> weights: array<i32>;
@group(0) @binding(6) var<storage, read_write> votes: array<PoseVote>;

// Two sorted lists of (key, item), one after the other: the branches not taken, and the nearest fragments.
const END = PROBES + FRAGMENT_VOTES;
var<private> lists: array<vec2i, END>;

// Equal keys keep the order they came in. The last pair drops out.
fn insert(start: i32, end: i32, pair: vec2i) {
  var i = end - 1;
  if (i < start || pair.x >= lists[i].x) { return; }
  for (; i > start && pair.x < lists[i - 1].x; i--) { lists[i] = lists[i - 1]; }
  lists[i] = pair;
}

fn search(description: vec4i) {
  for (var i = 0; i < END; i++) { lists[i] = vec2i(select(given.reach, 1 << 30, i < PROBES), 0); }
  lists[0] = vec2i(0, 1);
  for (var probe = 0; probe < given.probes; probe++) {
    let bound = lists[probe].x;
    if (bound >= lists[END - 1].x) { return; }
    var node = lists[probe].y;
    while (node < given.leaves) {
      let split = tree[node];
      let gap = 2 * signedBytes(description[(split >> 2) & 3])[split & 3] - (split >> 4);
      node = 2 * node + i32(gap > 0);
      insert(probe + 1, given.probes, vec2i(bound + ((gap * gap) >> 2), node ^ 1));
    }
    for (var f = tree[node]; f < tree[node + 1]; f++) {
      var squared = 0;
      for (var w = 0; w < 4; w++) {
        let gaps = min(abs(signedBytes(description[w]) - signedBytes(descriptions[f][w])), vec4i(127));
        squared += dot(gaps, gaps);
      }
      insert(PROBES, END, vec2i(squared, f));
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let v = groupIndex(group) * WORKGROUP_SIZE + i32(lane);
  if (v >= given.count) { return; }
  let voter = voters[v];
  search(voter.description);
  let flip = 1 - 2 * voter.mirrored;
  for (var i = 0; i < FRAGMENT_VOTES && lists[PROBES + i].x < given.reach; i++) {
    let place = places[lists[PROBES + i].y];
    let offset = flip * extractBits(place.centre, 0, 16) * voter.axis + (place.centre >> 16) * vec2i(-voter.axis.y, voter.axis.x);
    votes[v * FRAGMENT_VOTES + i] = PoseVote(
      voter.place + (offset >> vec2u(OFFSET_BITS)),
      (voter.angle - flip * place.angle) & (TURN_CELLS * CELL_STEPS - 1),
      voter.size - place.size,
      2 * place.slot + voter.mirrored,
      weights[lists[PROBES + i].x],
      0,
      0,
    );
  }
}
