// The one list of methods, with what can be tuned in each: for the API, the command and the lab.

/** Options that belong to one method, by name. */
export type Tuning = Record<string, string | number | boolean>

/** One of a few values, or a number in a range. A step of 1 allows whole numbers only; any other is for sliders. */
export type OptionSpec = {
  help: string
  /** It has an effect only under these values of other options. */
  needs?: Tuning
} & (
  | { default: Tuning[string]; choices: readonly Tuning[string][] }
  | { default: number; min: number; max: number; step: number }
)

export interface MethodInfo {
  title: string
  /** One plain sentence on how it sees a shape. */
  sees: string
  /** What goes in `tuning`. */
  options: Record<string, OptionSpec>
}

const signature = {
  help: 'the function of the outline that is described',
  default: 'distance',
  choices: ['distance', 'curvature', 'complex'],
} as const
const smoothing = {
  help: "the σ of a Gaussian that smooths the outline first, in per cent of the outline's length",
  default: 0,
  min: 0,
  max: 5,
  step: 0.25,
} as const

export const METHODS = {
  cascade: {
    title: 'Cascade',
    sees: 'Notes where the rest of the outline lies as seen from each point, then pairs the points of two shapes in order.',
    options: {},
  },
  sks: {
    title: 'SKS',
    sees: "Files each point under its curvature, distance and direction from the centre, and lets the query's points vote.",
    options: {
      features: {
        help: 'curvature, distance and angle; the tangent in place of the angle; or curvature × distance, and angle',
        default: 'polar',
        choices: ['polar', 'tangent', 'product'],
      },
      curvature: {
        help: 'from digital straight segments, or from the derivative of a Gaussian',
        default: 'dss',
        choices: ['dss', 'gaussian'],
      },
      width: {
        help: "that Gaussian's σ, in pixels of an outline of radius 64",
        needs: { curvature: 'gaussian' },
        default: 4,
        min: 1,
        max: 16,
        step: 0.5,
      },
      segments: {
        help: 'one point stands for each stretch of constant curvature',
        default: false,
        choices: [false, true],
      },
      neighbours: { help: 'adds the curvature before and after each point', default: false, choices: [false, true] },
    },
  },
  hough: {
    title: 'Generalised Hough',
    sees: 'Lets each piece of outline vote for where the centre should be, at every angle and several sizes.',
    options: {},
  },
  hausdorff: {
    title: 'Hausdorff distance',
    sees: 'Lays one outline over the other, and measures how far their points stray from each other.',
    options: {
      measure: {
        help: 'the mean gap (the modified distance), or the largest (the classical one)',
        default: 'mean',
        choices: ['mean', 'largest'],
      },
    },
  },
  hu: {
    title: 'Hu moments',
    sees: 'Boils the spread of the area down to seven numbers that no move, turn or change of size alters.',
    options: {},
  },
  fourier: {
    title: 'Fourier descriptors',
    sees: 'Splits the outline into waves, slow ones for the overall form and fast ones for detail, and keeps their strengths.',
    options: {
      signature: { ...signature, default: 'complex' },
      harmonics: { help: 'how many of the slowest waves are kept', default: 16, min: 2, max: 60, step: 1 },
      smoothing,
    },
  },
  autoregressive: {
    title: 'Autoregressive model',
    sees: 'Learns the rule that best predicts each step of the outline from the few before it, and keeps only the rule.',
    options: {
      signature,
      order: { help: 'how many earlier values predict the next', default: 8, min: 1, max: 12, step: 1 },
      volterra: {
        help: 'adds products of earlier values: the quadratic model',
        default: false,
        choices: [false, true],
      },
      smoothing,
    },
  },
  'chain-code': {
    title: 'Chain code',
    sees: 'Walks round the outline on a grid, writing down the direction of each step.',
    options: {
      directions: {
        help: 'the directions of a step; above 8, the generalised code',
        default: 8,
        choices: [4, 8, 16, 24],
      },
      grid: { help: "grid cells across the shape's diameter", default: 16, min: 6, max: 48, step: 1 },
      difference: {
        help: 'compares turns (the first difference), not directions',
        default: false,
        choices: [false, true],
      },
    },
  },
  syntactic: {
    title: 'Syntactic',
    sees: 'Spells the outline as a sentence of lines, arcs and corners, and counts the edits from one sentence to another.',
    options: {},
  },
  polygon: {
    title: 'Polygon',
    sees: 'Replaces the outline with a few straight sides, and compares the way that they turn.',
    options: {
      tolerance: {
        help: "how far a side may stray from the outline, in per cent of the shape's radius",
        default: 4,
        min: 1,
        max: 20,
        step: 0.5,
      },
    },
  },
  'scale-space': {
    title: 'Curvature scale space',
    sees: 'Blurs the outline more and more, and notes where each dent lies and how long it survives.',
    options: {},
  },
  hmm: {
    title: 'Hidden Markov model',
    sees: 'Cuts the outline into stretches, fits a rule to each, and asks how likely that sequence is under each model.',
    options: {
      states: { help: 'hidden states in the model of each shape', default: 16, min: 2, max: 24, step: 1 },
      order: { help: 'how many earlier values predict the next, in each stretch', default: 2, min: 1, max: 6, step: 1 },
    },
  },
  vmm: {
    title: 'Viterbi-Max-Max',
    sees: 'Learns which step tends to follow which, and scores how well that habit traces the outline.',
    options: { depth: { help: 'steps that the tracer looks ahead', default: 2, min: 1, max: 8, step: 1 } },
  },
  network: {
    title: 'Neural network',
    sees: 'Passes the picture through layers like those of the visual cortex, from edges to bends to whole shapes.',
    options: {
      gating: { help: "turns the features to the shape's own axis", default: true, choices: [false, true] },
    },
  },
} as const satisfies Record<string, MethodInfo>

export type MethodName = keyof typeof METHODS
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[]
