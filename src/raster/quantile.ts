/** The value that the given share of the others lie below. NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float32Array(values).sort()[Math.floor(share * values.length)] ?? NaN
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5)

/** Enough for a quantile to hold still. */
const SAMPLES = 1500

export function sampleOf(values: ArrayLike<number>): number[] {
  const step = Math.ceil(values.length / SAMPLES)
  const sample: number[] = []
  for (let i = 0; i < values.length; i += step) sample.push(values[i])
  return sample
}
