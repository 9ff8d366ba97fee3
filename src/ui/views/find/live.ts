import { ShapevoteError, type Box, type LocateOptions, type Point } from '../../../index.ts'
import type { Survey } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { cutOut, specimenOf, surveyFor, type Specimen } from './specimen.ts'
import { HOLDING_SHARE, Tracks, type Track } from './tracks.ts'

/** A frame's votes fade by this much in the next, since each frame casts only some of them. */
const FADING = 0.85

/** What is found in the camera's stream. */
export class Live {
  finding: (Omit<Survey, 'found'> & { found: Track[] }) | null = null
  specimen: Specimen | null = null
  #tracks = new Tracks()
  #frame?: ImageData
  #count = 0

  reset(specimen: Specimen | null): void {
    this.specimen = specimen
    this.#tracks = new Tracks()
  }

  /** Takes the object at a point of the latest frame, what a box of it holds, or a typical object. */
  async pick(where?: Point | Box): Promise<void> {
    const frame = this.#frame
    if (!frame) return
    const { matcher } = await shelf.ready()
    const like = where && 'x' in where ? cutOut(frame, where) : await specimenOf(matcher, frame, { at: where })
    // One that cannot be used is refused here, and does not stop the camera.
    await matcher.locate(frame, { like, frame: 1 })
    this.reset(like)
  }

  async see(frame: ImageData, options: LocateOptions & { minScore: number }): Promise<void> {
    const [tracks, like] = [this.#tracks, this.specimen]
    const video = { frame: this.#count++, previous: tracks.all, minScore: HOLDING_SHARE * options.minScore }
    this.#frame = frame
    try {
      const result = await surveyFor(like, (await shelf.ready()).matcher, frame, { ...options, ...video })
      tracks.update(result.found, options.minScore)
      const [votes, before] = [result.votes.values, this.finding?.votes.values]
      if (before?.length === votes.length)
        for (let i = 0; i < votes.length; i++) votes[i] = Math.max(votes[i], FADING * before[i])
      this.finding = { ...result, found: tracks.shown, uncounted: [] }
    } catch (error) {
      // Another library was opened meanwhile.
      if (!(error instanceof ShapevoteError && error.code === 'disposed')) throw error
    }
  }
}
