import { astrayShare, evidenceOf, type Evidence } from './evidence.ts'
import { edgesAlongInk } from './ink-evidence.ts'
import type { Limits } from './limits.ts'
import { Pairing } from './pairing.ts'
import type { Placement } from './placement.ts'
import { refine } from './refine.ts'
import type { Scene } from './scene.ts'
import { scoreOf } from './score.ts'
import { ROUGH_SAMPLES, type Template } from './template.ts'
import { noiseOf, PIXEL_ERROR, toleranceFor, widestGap } from './tolerance.ts'
import type { View } from './view.ts'

export interface Candidate {
  slot: number
  template: Template
  placement: Placement
  limits: Limits
  /**
   * Whether it is fitted as a specimen that differs a little from the template all round. Otherwise it is a copy, and
   * the fit closes in on the part that agrees best.
   */
  isLax: boolean
}

/** A candidate that was refined and weighed. */
export interface Sighting extends Candidate {
  evidence: Evidence
  score: number
  /** The points of the scene's edges that it accounts for. */
  explained: number[]
}

/** The tolerance of each rough round, as a share of the radius. */
const ROUGH_ROUNDS = [0.25, 0.15, 0.1]
/** The mean weight that it takes to go on. It is higher where there is no background to rule placements out. */
const LEAST_WEIGHT = 0.3
const LEAST_WEIGHT_OF_LINES = 0.42
const LEAST_ROUGH_PIXELS = 3
/** A rough placement with more than this share of its outline in the background is wrong. */
const MOST_ASTRAY = 0.1
const FINE_SAMPLES = 96
const MOST_SAMPLES = 1536
/** The last samples are at most about this many pixels apart. */
const FINAL_SPACING = 2
const ROUNDS = 4
/** Tukey's weights reach 0 at this many times the tolerance, so that a seen sample pulls well. */
const TUKEY_REACH = 1.5
/** An edge just outside a copy is likely that of a shape on top of it, so on that side they reach 0 sooner. */
const COVER_REACH = 0.5

/** Takes rough placements to exact ones in one scene, giving up as soon as one is hopeless. */
export class Verifier {
  readonly #scene: Scene
  readonly #choice: number
  readonly #pairing: Pairing
  /** For each point of the edges: the last sighting that listed it. */
  readonly #listed: Int32Array
  #sightings = 0

  /** `choice` is how many different shapes are looked for. */
  constructor(scene: Scene, choice: number) {
    this.#scene = scene
    this.#choice = choice
    this.#pairing = new Pairing(scene.edges)
    this.#listed = new Int32Array(scene.edges.count)
  }

  /** Moves the placement nearer, and says whether it is worth a closer look. */
  approach(template: Template, placement: Placement, limits: Limits): boolean {
    const samples = template.samples(ROUGH_SAMPLES)
    const unswollen = { ...limits, swell: 0 }
    const least = this.#scene.foreground ? LEAST_WEIGHT : LEAST_WEIGHT_OF_LINES
    for (const share of ROUGH_ROUNDS) {
      const pairing = this.#pairing.pair(samples, placement)
      const tolerance = Math.max(LEAST_ROUGH_PIXELS, share * placement.radius)
      if (astrayShare(this.#scene, pairing, tolerance) > MOST_ASTRAY) return false
      if (!(refine(placement, pairing, unswollen, tolerance) >= least)) return false
    }
    return true
  }

  /** Refines a candidate, with samples all along its outline if this is `final`. Nothing if it scores below `least`. */
  sight(candidate: Candidate, isFinal: boolean, least: number): Sighting | undefined {
    const { template, isLax } = candidate
    const limits = isLax && !template.isDrawn ? { ...candidate.limits, swell: 0 } : candidate.limits
    const moved = { ...candidate, placement: { ...candidate.placement } }
    for (let round = isLax && !isFinal ? ROUNDS - 1 : 0; round < ROUNDS; round++) {
      const { pairing, tolerance } = this.view(moved, isFinal)
      const wide = TUKEY_REACH * tolerance
      const narrow = isLax ? wide : Math.max(TUKEY_REACH * PIXEL_ERROR, COVER_REACH * tolerance)
      refine(moved.placement, pairing, limits, this.#scene.foreground ? wide : narrow, narrow)
    }
    const view = this.view(moved, isFinal)
    const evidence = evidenceOf(this.#scene, view, view.noise)
    const score = scoreOf(evidence, this.#choice)
    if (score > 0 && score >= least) return { ...moved, evidence, score, explained: this.#explained(view, isFinal) }
  }

  /** Good until the next call of any method. */
  view({ template, placement, isLax }: Candidate, isFinal: boolean): View & { noise: number } {
    let count = FINE_SAMPLES
    while (isFinal && count < MOST_SAMPLES && count * FINAL_SPACING < template.length * placement.radius) count *= 2
    const samples = template.samples(count)
    const pairing = this.#pairing.pair(samples, placement)
    const widest = widestGap(template, placement)
    const noise = noiseOf(pairing, widest)
    return { template, samples, placement, pairing, noise, tolerance: isLax ? widest : toleranceFor(noise, widest) }
  }

  #explained(view: View, isFinal: boolean): number[] {
    const { template, placement, tolerance } = view
    const { count, gaps, partners, edges } = view.pairing
    const reach = Math.ceil((template.length * placement.radius) / count / 2)
    const mark = ++this.#sightings
    const points: number[] = []
    for (let i = 0; i < count; i++) {
      for (let steps = -reach; steps <= reach && gaps[i] < tolerance; steps++) {
        const point = edges.along(partners[i], steps)
        if (this.#listed[point] !== mark) points.push(point)
        this.#listed[point] = mark
      }
    }
    if (!isFinal || !template.isDrawn) return points
    return points.concat(edgesAlongInk(edges, view).filter((point) => this.#listed[point] !== mark))
  }
}
