import type { FlagName, Flags } from './arguments.ts'
import { LOCATE_FLAGS, TRACE_FLAGS } from './locate-flags.ts'

export interface Command {
  usage: string
  summary: string
  flags: FlagName[]
  load(): Promise<{ run(inputs: string[], flags: Flags): Promise<void> }>
}

const namesOf = <Name extends FlagName>(flags: Record<Name, unknown>) => Object.keys(flags) as Name[]

const MATCHING: FlagName[] = [
  'method',
  'tune',
  'rotation',
  'no-mirror',
  'no-rerank',
  'no-partial',
  'no-unknown',
  'stretch',
  'backend',
  'threads',
]
const RESULTS: FlagName[] = ['output', 'json', 'csv']
const READING: FlagName[] = ['objects', 'threshold', 'invert', 'at']
const SKS: FlagName[] = ['sigma', 'increment', 'accumulator', 'saturation']

export const COMMANDS: Record<string, Command> = {
  serve: {
    usage: '[serve] [--port N]',
    summary: 'Serve the page on this machine only, and print its address',
    flags: ['port', 'open'],
    load: () => import('./serve.ts'),
  },
  build: {
    usage: 'build INPUT... -o FILE',
    summary: 'Make a library from labelled examples, or add to one',
    flags: ['output', 'labels', ...READING, 'per-mm', 'overlay', 'json', 'backend', 'threads'],
    load: () => import('./build.ts'),
  },
  match: {
    usage: 'match INPUT... [-l FILE]',
    summary: 'Classify shapes against a library',
    flags: ['library', 'k', ...RESULTS, 'overlay', 'size', 'size-within', 'per-mm', ...READING, ...MATCHING, ...SKS],
    load: () => import('./match.ts'),
  },
  locate: {
    usage: 'locate INPUT... [-l FILE | --like SHAPE]',
    summary: 'Find library shapes in pictures, though they touch or overlap',
    flags: ['library', 'like', ...RESULTS, 'overlay', ...namesOf(LOCATE_FLAGS), 'no-mirror', 'invert', 'backend'],
    load: () => import('./locate.ts'),
  },
  trace: {
    usage: 'trace INPUT... [--like SHAPE]',
    summary: 'Follow a broken or noisy outline in each picture',
    flags: [...namesOf(TRACE_FLAGS), ...RESULTS, 'overlay'],
    load: () => import('./trace.ts'),
  },
  measure: {
    usage: 'measure INPUT...',
    summary: "Measure each shape's area, perimeter, length, width and more",
    flags: [...RESULTS, 'overlay', 'per-mm', ...READING, 'labels'],
    load: () => import('./study/measure.ts'),
  },
  group: {
    usage: 'group INPUT... | -l FILE',
    summary: 'Sort shapes into groups of like ones, without labels',
    flags: [
      'library',
      'groups',
      ...RESULTS,
      'export',
      'points',
      'harmonics',
      'per-mm',
      ...READING,
      'labels',
      'no-mirror',
      'backend',
      'threads',
    ],
    load: () => import('./study/group.ts'),
  },
  evaluate: {
    usage: 'evaluate INPUT... | -l FILE',
    summary: 'Measure how well labelled examples tell their classes apart',
    flags: ['library', 'experiment', 'sample', ...RESULTS, 'labels', ...READING, ...MATCHING, ...SKS],
    load: () => import('./evaluate.ts'),
  },
  methods: {
    usage: 'methods',
    summary: 'List the methods, and what can be tuned in each',
    flags: ['output', 'json'],
    load: () => import('./methods.ts'),
  },
}
