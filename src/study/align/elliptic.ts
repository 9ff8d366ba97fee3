// Elliptic Fourier coefficients (Kuhl and Giardina 1982). Harmonic n is the ellipse that waves n and −n make together.
import { termOf, type Spectrum } from '../../outline/spectrum.ts'
import type { Aligned } from '../types.ts'
import { AS_IT_IS, moved } from './procrustes.ts'

const phaseOf = (spectrum: Spectrum, k: number): number => {
  const [re, im] = termOf(spectrum, k)
  return Math.atan2(im, re)
}

/** The direction of the first ellipse's long axis. Either end would do, so it is the one nearer to `towards`. */
export function longAxisOf(spectrum: Spectrum, towards: number): number {
  const axis = (phaseOf(spectrum, 1) + phaseOf(spectrum, -1)) / 2
  return Math.cos(axis - towards) < 0 ? axis + Math.PI : axis
}

/** Normalised by the first ellipse: it lies along x, starts at that end, and has a half-length of 1. */
export function coefficientsOf(spectrum: Spectrum, towards: number): Aligned['coefficients'] {
  const axis = longAxisOf(spectrum, towards)
  const level = moved(spectrum, { ...AS_IT_IS, start: (axis - phaseOf(spectrum, 1)) / (2 * Math.PI), turn: -axis })
  const size = termOf(level, 1)[0] + termOf(level, -1)[0]
  return Array.from({ length: spectrum.highest }, (_, n) => {
    const [re, im] = termOf(level, n + 1).map((part) => part / size)
    const [backRe, backIm] = termOf(level, -n - 1).map((part) => part / size)
    return n === 0 ? [1, 0, 0, re - backRe] : [re + backRe, backIm - im, im + backIm, re - backRe]
  })
}
