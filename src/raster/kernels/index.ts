export { colourGradient } from './colour-gradient'
export { halve } from './halve'
export { soften } from './soften'
export { thinEdges } from './thin-edges'
