// Corrections to the outline found in the current picture.
import type { SegmentOptions } from '../../index.ts'
import { oneAtATime } from '../util/one-at-a-time.ts'
import { attempt } from './notices.ts'
import { readSubject } from './open-file.ts'
import { workspace } from './workspace.ts'

const reread = oneAtATime(async () => {
  const { generation, subject } = workspace
  if (!subject.picture || subject.picture.corrections === subject.picture.applied) return
  const asked = subject.picture.corrections
  try {
    const { shape, picture } = await readSubject(subject.name, subject.picture.file, asked)
    if (generation !== workspace.generation) return
    // Later corrections stay wanted, and this amendment asks for them.
    const { corrections } = workspace.subject.picture!
    workspace.amend({ ...subject, shape, picture: { ...picture!, corrections } })
  } catch (error) {
    if (generation !== workspace.generation || workspace.subject.picture!.corrections !== asked) return
    workspace.amend({ ...subject, picture: { ...subject.picture, corrections: subject.picture.applied } })
    throw error
  }
})

// Undo, too, may come back to corrections that were never applied.
workspace.subscribe(() => attempt(reread))

/**
 * Adds to the corrections at once; the outline follows. `step` names the change for Undo, or is null where it
 * carries the last one on, as a slider does while it moves.
 */
export function correctPicture(change: SegmentOptions, step: string | null): void {
  const { subject } = workspace
  const entries = Object.entries({ ...subject.picture!.corrections, ...change })
  const corrections = Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  const corrected = { ...subject, picture: { ...subject.picture!, corrections } }
  if (step === null) workspace.amend(corrected)
  else workspace.revise(corrected, step)
}
