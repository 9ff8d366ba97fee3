export const whole = (value: number): string => value.toLocaleString('en')

/** "1 shape", "1,400 shapes". */
export const count = (value: number, noun: string): string => `${whole(value)} ${noun}${value === 1 ? '' : 's'}`

/** Rounds down, so that only certainty reads 100%. */
export const percent = (share: number): string => `${Math.floor(100 * share + 1e-6)}%`

export const milliseconds = (ms: number): string => `${ms.toLocaleString('en', { maximumSignificantDigits: 3 })} ms`

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Orders names as people do: leaf-2 before leaf-10. */
export const byName = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b)
let collator: Intl.Collator | undefined
