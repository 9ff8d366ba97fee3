import { both, box, type Drawings, oval, polygon, sized, slopes, spiky, turned } from '../pen.ts'

/** A shape that fills the sheet, flattened to each of these ratios. */
const flattened = (strokes: string, ...ratios: number[]): string[] =>
  ratios.map((ratio) => sized(Math.min(1, ratio), Math.min(1, 1 / ratio), strokes))

/** The same, lying and standing. */
const long = (strokes: string, ...ratios: number[]): string[] =>
  flattened(strokes, ...ratios).flatMap((flat) => slopes(flat, 0, 90))

const SQUARE = box(0, 0, 100, 100)
const CIRCLE = oval(50, 50, 50)
const TRIANGLE = 'M50 0L0 100H100Z'
const RIGHT_TRIANGLE = 'M0 0V100H100Z'

// The plain shapes are exact, since Tidy gives them out.
export const shapes: Drawings = {
  circle: [CIRCLE, ...long(CIRCLE, 1.2), turned(45, sized(1, 0.83, CIRCLE))],
  ellipse: flattened(CIRCLE, 2, 1.55, 2.8, 4, 6.5).flatMap((flat) => slopes(flat, 0, 45, 90)),
  square: [SQUARE, ...long(SQUARE, 1.2)],
  rectangle: flattened(SQUARE, 2, 1.55, 2.8, 4, 6.5).flatMap((flat) => slopes(flat, 0, 30, 60, 90)),
  diamond: [polygon(4), ...long(polygon(4), 1.4, 2, 2.8, 4, 6.5)],
  triangle: [
    ...flattened(TRIANGLE, 1.1, 0.16, 0.3, 0.5, 0.75, 1.7, 2.6, 4, 6.5),
    ...flattened(TRIANGLE, 0.6, 1.1, 2).flatMap((flat) => slopes(flat, 90, 180)),
    ...flattened(TRIANGLE, 0.16, 0.3).map((flat) => turned(90, flat)),
    ...flattened(RIGHT_TRIANGLE, 0.25, 0.55, 1, 1.8, 3.2, 6),
    ...flattened('M28 0L0 100H100Z', 0.7, 1.1, 2, 4),
    'M38 6L6 92L98 78Z',
  ],
  hexagon: [
    polygon(6),
    turned(30, polygon(6)),
    'M24 16H76L100 50L76 84H24L0 50Z',
    'M32 2H68L92 50L68 98H32L8 50Z',
    'M50 0L84 24V76L50 100L16 76V24Z',
    'M50 6L98 32V68L50 94L2 68V32Z',
    'M30 10L68 6L96 42L78 86L34 92L6 54Z',
    'M24 10L72 12L92 48L74 90L22 88L6 46L28 6',
    'M46 2L86 28L88 64L54 98L16 72L12 32Z',
    'M93 25L50 0L7 25V75L50 100L93 75',
    'M100 50L75 7H25L0 50L25 93H75',
    'M75 7H25L0 50L25 93H75',
  ],
  star: [
    polygon(5, 2),
    spiky(5, 20),
    spiky(5, 26),
    spiky(5, 15),
    'M20 96L48 2L78 98L4 40L96 34L16 92',
    'M14 86L54 6L74 92L2 30L100 40Z',
    'M28 98L46 0L80 88L8 44L90 28Z',
    'M48 2L60 36L98 34L68 58L82 96L50 72L20 98L30 60L2 42L38 36Z',
    'M54 0L64 38L96 44L66 58L72 94L48 68L16 86L32 54L6 32L40 34Z',
    spiky(6, 27),
    'M50 0L93 75H7ZM50 100L7 25H93Z',
    'M28 98L52 0L74 98L2 44L98 40Z',
    'M22 92L42 4L84 86L0 36L100 28Z',
  ],
  pentagon: [
    polygon(5),
    'M50 6L100 44L78 92H22L0 44Z',
    'M48 2L94 38L78 96L24 94L6 42Z',
    'M50 0L2 36L20 92H80L98 36',
    turned(180, polygon(5)),
    sized(1, 0.75, polygon(5)),
    sized(0.75, 1, polygon(5)),
    turned(18, polygon(5)),
    'M50 2L96 34L86 96H14L4 34Z',
  ],
  cube: [
    box(4, 30, 66, 66) + 'M4 30L30 4H96V70L70 96M70 30L96 4',
    box(4, 30, 66, 66) + box(30, 4, 66, 66) + 'M4 30L30 4M70 30L96 4M70 96L96 70M4 96L30 70',
    'M50 2L92 22V76L50 98L8 76V22ZM8 22L50 42L92 22M50 42V98',
    box(2, 34, 76, 56) + 'M2 34L22 12H98V68L78 90M78 34L98 12',
    box(4, 22, 74, 74) + 'M4 22L22 4H96V78L78 96M78 22L96 4',
    box(4, 40, 56, 56) + 'M4 40L40 6H96V62L60 96M60 40L96 6',
    box(2, 18, 78, 78) + box(20, 2, 78, 78) + 'M2 18L20 2M80 18L98 2M80 96L98 80M2 96L20 80',
    'M50 8L98 24V76L50 96L2 76V24ZM2 24L50 40L98 24M50 40V96',
    box(14, 24, 52, 74) + 'M14 24L36 4H88V78L66 98M66 24L88 4',
    box(0, 42, 74, 36) + 'M0 42L26 22H100V58L74 78M74 42L100 22',
  ],
  cylinder: [
    oval(50, 12, 30, 10) + 'M20 12V86A30 10 0 0 0 80 86V12',
    oval(50, 12, 24, 10) + oval(50, 88, 24, 10) + both('M26 12V88'),
    oval(50, 24, 44, 14) + 'M6 24V76A44 14 0 0 0 94 76V24',
    oval(50, 10, 20, 7) + 'M30 10V96H70V10',
    oval(50, 14, 36, 12) + oval(50, 86, 36, 12) + both('M14 14V86'),
    oval(50, 8, 18, 7) + 'M32 8V92A18 7 0 0 0 68 92V8',
    oval(50, 16, 34, 14) + 'M16 16V84A34 14 0 0 0 84 84V16',
    oval(50, 32, 48, 14) + oval(50, 68, 48, 14) + both('M2 32V68'),
    turned(90, oval(50, 10, 24, 9) + 'M26 10V90A24 9 0 0 0 74 90V10'),
    oval(50, 12, 32, 10) + 'M18 12V88A32 10 0 0 0 82 88V12M18 38A32 10 0 0 0 82 38M18 63A32 10 0 0 0 82 63',
  ],
}
