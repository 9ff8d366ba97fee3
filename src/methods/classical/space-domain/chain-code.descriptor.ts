// Chain codes (Levner, section 3.1), compared by edit distance.
import type { Descriptor } from '../../described/descriptor.ts'
import { cyclicEditDistance } from './edit-distance.ts'
import { MOST_LINKS, walk } from './grid-walk.ts'
import { behind } from '../../picture.ts'
import type { TuningOf } from '../../tuning.ts'
import { excess } from '../common/turns.ts'

/** The cost of turning a link by a right angle, and of adding or dropping one. */
const RIGHT_ANGLE_COST = 60
const GAP_COST = 36
/** The cost for each link of a radian more rotation than is allowed. */
const EXCESS_COST = 20
const GAPS = new Int32Array(MOST_LINKS).fill(GAP_COST)

interface Chain {
  links: Uint8Array
  axis: number
}

export default function chainCodes(tuning: TuningOf<'chain-code'>): Descriptor<Chain> {
  const { directions, difference } = tuning

  const apart = (gap: number) => Math.min(gap % directions, directions - (gap % directions))
  const costs = new Int32Array(2 * directions).map((_, gap) => (4 * RIGHT_ANGLE_COST * apart(gap)) / directions)

  function distanceFrom(query: Chain, turn: number) {
    // Row d holds the cost of turning a link in direction d into each of the model's.
    const rows = Array.from({ length: directions }, () => new Int32Array(MOST_LINKS))
    const remove = GAPS.subarray(0, query.links.length)
    // A quarter turn maps the grid onto itself, and adds the same to every link.
    const trials = (difference ? [0] : [0, 2, 1, 3]).map((quarters) => ({
      angle: query.axis + (quarters * Math.PI) / 2,
      substitute: Array.from(query.links, (link) => rows[(link + (quarters * directions) / 4) % directions]),
    }))
    return ({ links, axis }: Chain, limit: number) => {
      rows.forEach((row, direction) => {
        for (let j = 0; j < links.length; j++) row[j] = costs[direction - links[j] + directions]
      })
      const insert = GAPS.subarray(0, links.length)
      const count = remove.length + insert.length || 1
      let best = Infinity
      for (const { angle, substitute } of trials) {
        const over = difference ? 0 : excess(angle - axis, turn)
        if (over > Math.PI / 4 + 1e-9) continue
        const within = Math.ceil((Math.min(best, limit) - EXCESS_COST * over) * count)
        best = Math.min(best, EXCESS_COST * over + cyclicEditDistance({ substitute, remove, insert }, within) / count)
      }
      return best
    }
  }

  return {
    describe(figure) {
      const { links, axis } = walk(figure, tuning)
      return { links, axis }
    },
    distanceFrom,
    pictures(figure) {
      const { ring, joints, links } = walk(figure, tuning)
      const points = joints()
      const start = { points: points.subarray(0, 2), as: 'dots', tone: 'second' } as const
      return [
        {
          title: 'The walk, clockwise from the marked point',
          kind: 'plane',
          marks: [behind(ring), { points, as: 'ring' }, { points, as: 'dots' }, start],
        },
        { title: difference ? 'The first difference' : 'The code', kind: 'text', text: links.join(' ') },
      ]
    },
  }
}
