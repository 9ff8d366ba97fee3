import type { FlagName, Flags } from './arguments.ts'

export interface Command {
  usage: string
  summary: string
  flags: FlagName[]
  load(): Promise<{ run(inputs: string[], flags: Flags): Promise<void> }>
}

const MATCHING: FlagName[] = ['method', 'rotation', 'no-mirror', 'no-rerank', 'backend', 'threads']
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
    summary: 'Make a library from labelled examples',
    flags: ['output', 'json', 'backend', 'threads'],
    load: () => import('./build.ts'),
  },
  match: {
    usage: 'match INPUT... [-l FILE]',
    summary: 'Classify shapes against a library',
    flags: ['library', 'k', 'objects', 'json', 'csv', ...MATCHING, ...SKS],
    load: () => import('./match.ts'),
  },
  trace: {
    usage: 'trace INPUT... --like SHAPE',
    summary: 'Follow a broken or noisy outline in each picture',
    flags: ['like', 'json', 'edges', 'depth', 'starts', 'harmonics', 'no-prime'],
    load: () => import('./trace.ts'),
  },
  evaluate: {
    usage: 'evaluate INPUT... | -l FILE',
    summary: 'Measure how well labelled examples tell their classes apart',
    flags: ['library', 'json', ...MATCHING, ...SKS],
    load: () => import('./evaluate.ts'),
  },
}
