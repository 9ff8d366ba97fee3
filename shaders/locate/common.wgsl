// Comes before each kernel of this folder.

// See POSE_VOTE_WORDS.
struct PoseVote { place: vec2i, angle: i32, size: i32, shape: i32, weight: i32, cell: i32, count: i32 }
