import { around, both, box, dot, type Drawings, oval, turned } from '../pen.ts'

export const things: Drawings = {}
