// Integers that TypeScript, AssemblyScript and WGSL share. The GPU back end declares each at the top of every shader.

/** Invocations a workgroup; compatibility mode allows no more than 128. */
export const WORKGROUP_SIZE = 64

/** The most points on a digitised contour, and so the most occupied cells in a model. */
export const CONTOUR_POINTS = 2048
/** The model space (thesis, section 3.1.1) is κ by d by θ, and a shape's radius is `DISTANCE_BINS` cells. */
export const CURVATURE_BINS = 100
export const DISTANCE_BINS = 100
export const ANGLE_BINS = 180
/** Kernels give curvature × radius in fixed point, with this for 1. */
export const BEND_UNIT = 128
/** Packed coordinates are stored plus this, in 10 bits; the polar table reaches this far each way. */
export const PLANE_ORIGIN = 256
/** A model's row: a byte for each cell's κ, then d, then θ, each with room for a last vector; then a u16 index by θ. */
export const MODEL_PLANE = CONTOUR_POINTS + 16
export const MODEL_BYTES = 3 * MODEL_PLANE + 2 * (ANGLE_BINS + 4)
/** A model's coarse table is 16 κ by 16 d by 32 θ bytes, and its d runs up to `COARSE_DISTANCE` cells. */
export const COARSE_BYTES = 16 * 16 * 32
export const COARSE_DISTANCE = 112
/** A candidate is a slot and four poses. */
export const CANDIDATE_WORDS = 5
/** One `vote` fills at most 5 × 5 cells of each accumulator. */
export const TILE_SIDE = 5
export const TILE_CELLS = TILE_SIDE * TILE_SIDE
/** What `vote` writes: a key for each candidate, for `select`; a key and a pose for each chosen one; or its tiles. */
export const VOTE_KEYS = 0
export const VOTE_PEAKS = 1
export const VOTE_TILES = 2

/** A shape's signature is this many i8. */
export const SIGNATURE_BYTES = 64
/** The sieve's key ends in this many bits of the library shape's signature, so that ties do not go by slot. */
export const TIE_BITS = 10
/** A track is a ring as so many points, each of `TRACK_CHANNELS` i8: the outline itself, and its closing. */
export const PLAIN_POINTS = 64
export const CLOSED_POINTS = 32
export const TRACK_CHANNELS = 8
/** An alignment is tried from this many evenly spaced starts; it may begin and end at any point up to the next. */
export const STARTS = 32
/** How many points an alignment may run ahead or behind. */
export const PLAIN_BAND = 7
export const CLOSED_BAND = 4
/** Ink is so many u16, each a ring (4 bits), then a tangent relative to the radius (3), then an angle (6). */
export const INK_POINTS = 128
export const INK_RINGS = 16
export const INK_TANGENTS = 8
export const INK_ANGLES = 64
/** A query's field is a u16 for each ring, tangent and angle; the angles run round twice, so that no turn wraps. */
export const FIELD_BYTES = INK_RINGS * INK_TANGENTS * 2 * INK_ANGLES * 2
/** Byte offsets in a shape's description. A phase is a byte for each of plain track, closed track and ink. */
export const PLAIN_AT = 0
export const CLOSED_AT = PLAIN_AT + PLAIN_POINTS * TRACK_CHANNELS
export const INK_AT = CLOSED_AT + CLOSED_POINTS * TRACK_CHANNELS
export const PHASES_AT = INK_AT + 2 * INK_POINTS
export const IS_DRAWN_AT = PHASES_AT + 3
export const SELF_VOTE_AT = PHASES_AT + 4
export const TEXTURE_AT = SELF_VOTE_AT + 4
export const TEXTURE_BYTES = 25
/** Rounded up to whole words. */
export const DESCRIPTION_BYTES = (TEXTURE_AT + TEXTURE_BYTES + 3) & ~3
/** Phases and turns count this many steps to the circle. */
export const TURNS = 256
/** A query's prior has a multiplier for each turn, with this for 1, and 0 where the turn is not allowed. */
export const PRIOR_UNIT = 64
/** A pair's evidence is a verdict for the plain track, the closed track and the ink, each unmirrored and mirrored. */
export const EVIDENCE_WORDS = 6
/** The features of an outline point, before projection: 5 × 12 context bins, 8 bends and 4 roughnesses. */
export const POINT_FEATURES = 72
/** Features are measured on a ring resampled to this many points. */
export const FEATURE_RING_POINTS = 256
/** Most points of a good match have an occupied cell within this many θ bins, so a search starts with those. */
export const NEAR_BINS = 4

/** A fragment of outline is described by this many i8, and a leaf of the index holds at most so many fragments. */
export const FRAGMENT_BYTES = 16
export const LEAF_FRAGMENTS = 64
/** A fragment of the scene searches this many leaves, and votes with its nearest few library fragments. */
export const PROBES = 6
export const FRAGMENT_VOTES = 4
/** A voter is four words of description, then x, y, its frame's x axis, that axis' angle and log length, a mirror flag and its patch. */
export const VOTER_WORDS = 12
/** A pose vote is x, y, angle, log radius, twice the shape's number plus a mirror flag, weight, best cell and its count. */
export const POSE_VOTE_WORDS = 8
/** Pose votes count sixteenths of a pixel. Their angles and log radii count this many steps to a cell. */
export const SUBPIXELS = 16
export const CELL_STEPS = 64
export const TURN_CELLS = 16
export const SIZE_CELLS = 64
/** A library fragment gives its shape's centre in its own frame, with this many bits after the point. */
export const OFFSET_BITS = 8
