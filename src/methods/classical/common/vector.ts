/** The city-block distance between descriptions that are lists of numbers. */
export function vectorDistanceFrom(query: Float64Array): (model: Float64Array) => number {
  return (model) => {
    let sum = 0
    for (let i = 0; i < query.length; i++) sum += Math.abs(query[i] - model[i])
    return sum
  }
}
