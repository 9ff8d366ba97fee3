// Shapes whose descriptions can be worked out by hand. All run clockwise on screen.

export const ringOf = (count, at) =>
  Float64Array.from(Array.from({ length: count }, (_, i) => at((2 * Math.PI * i) / count)).flat())
export const polarRing = (radiusAt) => ringOf(720, (t) => [radiusAt(t) * Math.cos(t), radiusAt(t) * Math.sin(t)])
export const oblong = (width, height) => Float64Array.of(0, 0, width, 0, width, height, 0, height)

export const CIRCLE = polarRing(() => 1)
export const SQUARE = oblong(1, 1)
export const ELL = Float64Array.of(0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 0, 2)

/** Not tidied, so that its points stay as given. */
export const figureOf = (...paths) => ({ kind: 'rings', paths })

export const distanceBetween = ({ describe, distanceFrom }, query, model, turn = Math.PI) =>
  distanceFrom(describe(figureOf(query)), turn)(describe(figureOf(model)), Infinity)
