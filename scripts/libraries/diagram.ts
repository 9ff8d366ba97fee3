import { shapes } from './drawings/shapes.ts'
import { signs } from './drawings/signs.ts'
import { box, type Drawings, entriesOf, oval, polygon, puffs, sized, spiky, turned } from './pen.ts'

const { ellipse, rectangle, diamond, triangle } = shapes

/** What whiteboards and flowcharts are made of. Each is exact, since Tidy gives it out. */
const DIAGRAM: Drawings = {
  square: [box(0, 0, 100, 100)],
  rectangle,
  circle: [oval(50, 50, 50)],
  ellipse,
  diamond,
  triangle,
  parallelogram: ['M22 22H100L78 78H0Z', 'M16 35H100L84 65H0Z'],
  trapezium: ['M22 22H78L100 78H0Z', 'M0 22H100L78 78H22Z'],
  pentagon: [polygon(5)],
  hexagon: [polygon(6), turned(30, polygon(6)), 'M18 26H82L100 50L82 74H18L0 50Z'],
  star: [spiky(5, 20), polygon(5, 2)],
  cylinder: [1, 0.6, 1.6].map((height) => sized(1, height, oval(50, 14, 36, 12) + 'M14 14V86A36 12 0 0 0 86 86V14')),
  cloud: [puffs(16, 64, 24, 38, 52, 30, 80, 38, 82, 66, 50, 70, 16, 64)],
  document: ['M0 18H100V72Q75 56 50 72T0 72Z'],
  line: ['M0 50H100', 'M50 0V100', 'M0 100L100 0'],
  arrow: signs.arrow,
  tick: ['M4 56L34 88L96 10'],
  cross: ['M0 0L100 100M100 0L0 100', 'M50 0V100M0 50H100'],
}

export const diagramEntries = () => Object.entries(DIAGRAM).flatMap(([label, ways]) => entriesOf(label, ways))
