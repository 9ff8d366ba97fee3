import type { Matcher } from '../index.ts'
import { correctionsOf, type Flags } from './arguments.ts'
import { failedInput, type Failed, type Loaded, type Ready } from './inputs.ts'

export type Outlined = Failed | (Ready & { object?: number; outlineDoubt?: string })

/** Whether the inputs must be read before the matcher gets them. That is then most of the work. */
export const readsFirst = (flags: Flags): boolean => Boolean(flags.objects || correctionsOf(flags))

/** The inputs as --objects and the corrections would have them. `onInput` counts those that are done. */
export async function outlinesOf(
  matcher: Matcher,
  group: Loaded[],
  flags: Flags,
  onInput: (done: number) => void,
): Promise<Outlined[]> {
  if (!readsFirst(flags)) return group
  async function read(input: Ready): Promise<Outlined[]> {
    const { shape, objects, doubt } = await matcher.read(input.shape, correctionsOf(flags))
    if (!flags.objects) return [{ ...input, shape, outlineDoubt: doubt }]
    return (objects.length > 0 ? objects : [shape]).map((each, i) => ({ ...input, shape: each, object: i + 1 }))
  }
  const outlines: Outlined[][] = []
  for (const input of group) {
    onInput(outlines.length)
    outlines.push('error' in input ? [input] : await read(input).catch((error) => [failedInput(input, error)]))
  }
  return outlines.flat()
}
