export const LOCATE_FLAGS = {
  'min-score': { value: 'N', help: 'the least score of a find, from 0 to 1 (default 0.5)' },
  'max-matches': { value: 'N', help: 'the most finds in each picture (default: all)' },
  'max-overlap': { value: 'N', help: 'the greatest share of a find that another may cover (default 1)' },
  angle: { value: 'FROM:TO', help: 'the angles allowed, in degrees, as in --angle=-30:30' },
  scale: { value: 'MIN:MAX', help: 'the scales allowed, as in --scale 0.5:2' },
} as const

export const TRACE_FLAGS = {
  like: { value: 'SHAPE', help: 'a picture or an outline file of the shape to look for' },
  edges: { value: 'NAME', help: 'auto (default), lines, canny, sobel, prewitt or roberts' },
  depth: { value: 'N', help: 'steps to look ahead (default: the best of several)' },
  starts: { value: 'N', help: 'start points to try (default 2, or 8 unprimed)' },
  harmonics: { value: 'N', help: 'how many Fourier harmonics to use (to prime a trace, default 32)' },
  'no-prime': { help: 'trace by the model of steps alone' },
} as const
