// Integers shared by TypeScript, the kernels in this folder and the shaders of shaders/methods/cascade.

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
/** A direction map is a square plane of bytes, from 0 to 127, for each direction. One row is one vector. */
export const MAP_SIDE = 16
export const MAP_DIRECTIONS = 6
export const MAP_BYTES = MAP_DIRECTIONS * MAP_SIDE * MAP_SIDE
/** The length of every map, as a vector. */
export const MAP_LENGTH = 500
