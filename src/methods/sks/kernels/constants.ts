// Integers shared by TypeScript, the kernels in this folder and the shaders of shaders/methods/sks.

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
/** One `sksVote` fills at most 5 × 5 cells of each accumulator. */
export const TILE_SIDE = 5
export const TILE_CELLS = TILE_SIDE * TILE_SIDE
/** What `sksVote` writes: a key for each candidate, for `select`; a key and a pose for each chosen one; or its tiles. */
export const VOTE_KEYS = 0
export const VOTE_PEAKS = 1
export const VOTE_TILES = 2
/** Most points of a good match have an occupied cell within this many θ bins, so a search starts with those. */
export const NEAR_BINS = 4
