// How the commands feed --overlay. Its drawing code loads only when asked for.
import type { Failure, Matcher, Outline } from '../index.ts'
import type { Flags } from './arguments.ts'
import { failureOf } from './disk.ts'
import { nameOf, type Loaded, type Named, type Ready } from './inputs.ts'
import type { Outlined } from './outlines.ts'
import type { Mark, Overlays } from './study/overlays.ts'

export const overlaysFor = async (matcher: Matcher, { overlay }: Flags): Promise<Overlays | undefined> =>
  overlay ? (await import('./study/overlays.ts')).openOverlays(overlay, matcher) : undefined

/** What became of an outline. */
export type Verdict = Omit<Mark, 'outline'> & { error?: Failure }

/** A picture for each input of a group, with the outlines that were made of it. */
export async function drawGroup(
  overlays: Overlays,
  group: Loaded[],
  outlines: Outlined[],
  verdicts: Verdict[],
): Promise<void> {
  const keyOf = ({ file, id }: Named) => `${file}\0${id}`
  const places = new Map<string, number[]>(group.map((input) => [keyOf(input), []]))
  outlines.forEach((outline, i) => places.get(keyOf(outline))!.push(i))
  for (const input of group) {
    const own = places.get(keyOf(input))!
    const seen = { file: nameOf(input), shape: 'shape' in input ? input.shape : undefined }
    const [first] = own
    if (outlines[first] === input || 'error' in outlines[first]) await overlays.add({ ...seen, ...verdicts[first] })
    else {
      const marks = own.map((i) => {
        const { error, ...verdict } = verdicts[i]
        return { outline: (outlines[i] as Ready).shape as Outline, doubt: error?.message, ...verdict }
      })
      await overlays.add({ ...seen, marks })
    }
  }
}

/** `result`, once it has been drawn on the input's picture. So is its failure. */
export async function drawn<Result>(
  overlays: Overlays | undefined,
  input: Ready,
  result: Promise<Result>,
  marksOf: (result: Result) => Mark[] | Promise<Mark[]>,
): Promise<Result> {
  const seen = { file: nameOf(input), shape: input.shape }
  await overlays?.add(
    await result.then(
      async (found) => ({ ...seen, marks: await marksOf(found) }),
      (error) => ({ ...seen, error: failureOf(error) }),
    ),
  )
  return result
}
