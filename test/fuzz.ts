// How long each fuzz test runs: `FUZZ` multiplies its rounds, and `FUZZ_SEED` gives it other input.
import { test } from 'vitest'

const times = Number(process.env.FUZZ ?? 1)
export const FUZZ_SEED = Number(process.env.FUZZ_SEED ?? 1)
export const rounds = (inShortRun: number) => times * inShortRun

/** A test that `-t fuzz` selects, with time for its rounds. */
export const fuzz = (name: string, run: () => Promise<void>) => test(`fuzz: ${name}`, { timeout: times * 120_000 }, run)

/** Where a result holds NaN or an infinity. */
export function notFinite(value: unknown, path = ''): string[] {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, part]) => notFinite(part, `${path}.${key}`))
}
