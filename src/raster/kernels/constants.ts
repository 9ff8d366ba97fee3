// Integers shared by TypeScript, the kernels in this folder and the shaders of shaders/raster.

/** Softening, the gradient and thinning each look one pixel further, so no edge is found this near the border. */
export const EDGE_MARGIN = 3
/** An edge word holds the gradient's x and y in so many signed bits each, and the edge's offset in the bits above. */
export const GRADIENT_BITS = 11
/** That offset counts this many to a pixel. */
export const OFFSET_STEPS = 256
