/** The angle from −π to π that points the same way. */
export const wrapped = (radians: number): number => radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI))

/** The nearest angle within `limit` either way. */
export const clamped = (angle: number, limit: number): number => Math.max(-limit, Math.min(angle, limit))
