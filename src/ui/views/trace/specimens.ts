import type { Pixels, Point } from '../../../index.ts'
import { loadSpecimens } from '../../../inspect.ts'
import { sample } from '../../state/examples.ts'

/** SVG path data. The last two are the shapes of Levner's experiments. */
const PATHS = {
  Fish: 'M4 50C14 34 28 28 42 27L54 12L64 31L76 43L96 28Q87 50 96 72L76 57L62 68L57 82L46 72C28 73 14 66 4 50',
  Hand: `M34 96C32 82 18 72 8 54C5 46 13 44 18 50L29 62L25 18C25 10 34 10 35 17L41 46L43 8C44 1 53 1 53 8L54 45L63 13
    C66 6 74 9 72 16L66 50L80 30C85 24 91 29 87 35L75 62C74 78 68 84 67 96Z`,
  Heart: 'M50 28C42 4 6 10 9 38C11 58 36 72 50 90C64 72 89 58 91 38C94 10 58 4 50 28',
  Star: 'M50 5L61 38L96 38L68 59L78 93L50 72L22 93L32 59L4 38L39 38Z',
  Circle: 'M0 50A50 50 0 0 1 100 50A50 50 0 0 1 0 50',
  Square: 'M0 0H100V100H0Z',
}
const POINTS = 400

export type ShapeName = keyof typeof PATHS
export const SHAPE_NAMES = Object.keys(PATHS) as ShapeName[]
export const ringOf = (name: ShapeName): Point[] => sample(PATHS[name], POINTS)

export interface Specimen {
  shape: ShapeName
  kind: 'line' | 'filled'
  /** The share of a line that is left out. */
  gaps: number
  /** From 0 to 1. */
  noise: number
  seed: number
}

const SIDE = 320
const ACROSS = 260
/** The most noise: a share of the pixels round a line, and a deviation in grey levels on a filled shape. */
export const MOST_SALT = 0.1
export const MOST_GRAIN = 150
/** Radians for each new seed, so that the shape is never where the model has it. */
const TURN = 2.4
const FIRST_TURN = -0.3

export async function pictureOf({ shape, kind, gaps, noise, seed }: Specimen): Promise<Pixels> {
  const { posed, brokenOutline, noisyShape } = await loadSpecimens()
  // The plain tracer knows a square only the way up that it learnt it.
  const turn = shape === 'Square' ? 0 : FIRST_TURN + TURN * seed
  const ring = posed(Float64Array.from(ringOf(shape).flat()), turn, ACROSS, SIDE)
  if (kind === 'filled') return noisyShape(ring, SIDE, MOST_GRAIN * noise, seed)
  return brokenOutline(ring, SIDE, { missing: gaps, salt: MOST_SALT * noise }, seed)
}
