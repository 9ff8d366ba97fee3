import type { Survey } from '../../../inspect.ts'
import { boundsOf } from '../../util/outline-path.ts'

type Find = Survey['found'][number]

/** A find that keeps its number, and so its colour, from frame to frame. */
export interface Track extends Find {
  key: number
  /** The frames that had it, and how many in a row have not. */
  hits: number
  misses: number
}

/** A track goes on while it has this share of the least score. */
export const HOLDING_SHARE = 0.3
/** It is shown from its second frame, and kept over as many frames as one round of the search takes. */
const LEAST_HITS = 2
const MOST_MISSES = 5

/** Makes the finds of a video steady: none flickers in or out for one frame. */
export class Tracks {
  all: Track[] = []
  #made = 0

  get shown(): Track[] {
    return this.all.filter(({ hits }) => hits >= LEAST_HITS)
  }

  update(found: Find[], minScore: number): void {
    const left = new Set(this.all)
    const next = found.flatMap((find) => {
      const { width, height } = boundsOf(find.seen)
      const gapTo = ({ pose }: Track) => Math.hypot(pose.x - find.pose.x, pose.y - find.pose.y)
      const [track] = [...left]
        .filter((each) => gapTo(each) < Math.max(width, height) / 2)
        .sort((a, b) => gapTo(a) - gapTo(b))
      if (!track) return find.score >= minScore ? { ...find, key: this.#made++, hits: 1, misses: 0 } : []
      left.delete(track)
      return { ...find, key: track.key, hits: track.hits + 1, misses: 0 }
    })
    const missed = [...left]
      .filter(({ misses }) => misses < MOST_MISSES)
      .map((track) => ({ ...track, misses: track.misses + 1 }))
    this.all = [...next, ...missed].sort((a, b) => a.key - b.key)
  }
}
