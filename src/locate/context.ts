// A fit that is good in itself may still be only a limb or a corner of something else. The whole scene tells.
import type { Edges } from './edges.ts'
import { WORKING_RADIUS } from './scene.ts'
import { EVEN_SCORE, FLAWS, scoreAmid } from './score.ts'
import { slackOf } from './slack.ts'
import type { Sighting, Verifier } from './verify.ts'

/** An unexplained edge on another object counts this much, beside one on the find's own. */
const ELSEWHERE = 0.05
/** A find explains its edges until it falls below this score, so that one weak bean does not bring its heap down. */
const DISCREDITED = 0.25

/** The sightings, each scored afresh amid what the credible ones leave unexplained. The highest score comes first. */
export function inContext(edges: Edges, sightings: Sighting[], verifier: Verifier, choice: number): Sighting[] {
  const slacks = sightings.map((sighting) => slackOf(verifier.view(sighting, true)))
  const curves = sightings.map(({ explained }) => explained.map((point) => edges.curveOf(point)))
  // By each curve's first point.
  const unexplained = new Int32Array(edges.count)
  for (let point = 0; point < edges.count; point++) unexplained[edges.curveOf(point)]++
  let total = edges.count
  function account(i: number, sign: number): void {
    for (const curve of curves[i]) unexplained[curve] -= sign
    total -= sign * curves[i].length
  }
  function scoreOf(i: number): number {
    const own = curves[i].length
    const near = curves[i].reduce((sum, curve) => sum + Math.max(0, unexplained[curve]), 0) / own
    // What lies elsewhere is shared among all the finds, and says nothing against a whole object of some size.
    const isWhole =
      near < FLAWS * own && sightings[i].evidence.visible > 1 - FLAWS && sightings[i].placement.radius > WORKING_RADIUS
    const clutter = (near + (isWhole ? 0 : (ELSEWHERE * Math.max(0, total)) / (credible.size || 1))) / own
    return scoreAmid(sightings[i].score, sightings[i].evidence, { choice, clutter, slack: slacks[i] })
  }

  const credible = new Set([...sightings.keys()].filter((i) => sightings[i].score >= EVEN_SCORE))
  for (const i of credible) account(i, 1)
  // Each that falls leaves more unexplained round the others.
  for (let fallen; (fallen = [...credible].filter((i) => scoreOf(i) < DISCREDITED)).length > 0;) {
    for (const i of fallen) {
      credible.delete(i)
      account(i, -1)
    }
  }
  return sightings.map((sighting, i) => ({ ...sighting, score: scoreOf(i) })).sort((a, b) => b.score - a.score)
}
