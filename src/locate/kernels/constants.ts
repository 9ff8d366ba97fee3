// Integers shared by TypeScript, the kernels in this folder and the shaders of shaders/locate.

/** A fragment of outline is described by this many i8, and a leaf of the index holds at most so many fragments. */
export const FRAGMENT_BYTES = 16
export const LEAF_FRAGMENTS = 64
/** A fragment of the scene searches up to this many leaves, and votes with its nearest few library fragments. */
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
/** In the dense vote a pose has so many marks, and each gives up to so much, so that their sum fits a byte. */
export const DENSE_MARKS = 48
export const MOST_RESPONSE = 5
