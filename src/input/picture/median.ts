/** The value that the given share of the others lie below. NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float32Array(values).sort()[Math.floor(share * values.length)] ?? NaN
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5)
