export const whole = (value: number): string => value.toLocaleString('en')

/** "1 shape", "1,400 shapes". */
export const count = (value: number, noun: string): string => `${whole(value)} ${noun}${value === 1 ? '' : 's'}`

/** To the nearest per cent, but only all reads 100% and only none 0%: near those it gains a decimal. */
export function percent(share: number): string {
  const [exact, rounded] = [100 * share, Math.round(100 * share)]
  const isNearEnd = (rounded === 0 || rounded === 100) && Math.abs(exact - rounded) > 1e-9
  return `${isNearEnd ? Math.min(99.9, Math.max(0.1, Number(exact.toFixed(1)))) : rounded}%`
}

export const milliseconds = (ms: number): string => `${ms.toLocaleString('en', { maximumSignificantDigits: 3 })} ms`

/** Where the package's own message speaks to a programmer, or the browser's says nothing of what to do. */
const PLAIN_WORDS: Record<string, string> = {
  'gpu-unavailable': 'This browser has no WebGPU that works here. The CPU gives the same answers.',
  disposed: 'The library was closed before this had finished. Try again.',
  cancelled: 'This was stopped before it had finished.',
  'worker-failed': 'The browser stopped the matching, perhaps for lack of memory. Reload the page.',
  QuotaExceededError: 'The browser has no room left for this page. Free some space, or export and delete a library.',
}

/** What to tell the user about an error, or about a `Failure`. */
export function messageOf(error: unknown): string {
  const { code = '', name = '', message = String(error) } = Object(error) as Record<string, string | undefined>
  return PLAIN_WORDS[code] ?? PLAIN_WORDS[name] ?? message
}

/** Orders names as people do: leaf-2 before leaf-10. */
export const byName = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b)
let collator: Intl.Collator | undefined
