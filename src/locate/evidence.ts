import { transformPath } from '../outline/matrix.ts'
import { unseenInk } from './ink-evidence.ts'
import type { Pairing } from './pairing.ts'
import { matrixOf, type Placement } from './placement.ts'
import type { Scene } from './scene.ts'
import { turnAt } from './samples.ts'
import type { Template } from './template.ts'
import { LEAST_NOISE } from './tolerance.ts'
import type { View } from './view.ts'

/** How far a scene bears a placed template out. */
export interface Evidence {
  /** The share of its outline that lies on the scene's edges, and how much that part turns, in circles. */
  visible: number
  bend: number
  /** How far that part typically lies from them, as a share of the template's girth. */
  misfit: number
  /** The share of its outline that lies in the background, where nothing could hide it. */
  astray: number
  /** The same for its area; for a drawing, how much of its inner lines is missing. */
  hollow: number
  /** How often the outline goes out of sight at a notch, as behind another shape; and how often without one. */
  notches: number
  looseEnds: number
}

/** A pixel of swell counts as this much noise. */
const SWELL_COST = 0.25
/** A stretch out of sight is a flaw, not a hidden part, if it is shorter than this share of the radius. */
const FLAW = 0.25
/** Where one shape passes behind another, the boundary turns outwards by at least this many radians. */
const NOTCH = 0.3

function isBackground({ foreground, isCropped, width, height }: Scene, x: number, y: number): boolean {
  if (!foreground || foreground.has(Math.floor(x), Math.floor(y))) return false
  return !isCropped || (x >= 0 && x < width && y >= 0 && y < height)
}

/** The share of the samples that lie more than `tolerance` out in the background. */
export function astrayShare(scene: Scene, { count, placed, gaps }: Pairing, tolerance: number): number {
  let astray = 0
  for (let i = 0, at = 0; i < count; i++, at += 4) {
    if (gaps[i] < tolerance || !isBackground(scene, placed[at], placed[at + 1])) continue
    const dx = -tolerance * placed[at + 3]
    const dy = tolerance * placed[at + 2]
    if (!isBackground(scene, placed[at] + dx / 2, placed[at + 1] + dy / 2)) continue
    if (isBackground(scene, placed[at] + dx, placed[at + 1] + dy)) astray++
  }
  return astray / count
}

function hollowShare(scene: Scene, template: Template, placement: Placement): number {
  if (!scene.foreground) return 0
  const inside = transformPath(matrixOf(placement), template.inside)
  let hollow = 0
  for (let i = 0; i < inside.length; i += 2) hollow += +isBackground(scene, inside[i], inside[i + 1])
  return (2 * hollow) / (inside.length || 1)
}

export function evidenceOf(scene: Scene, view: View, noise: number): Evidence {
  const { template, samples, placement, pairing, tolerance } = view
  const { count, gaps } = pairing
  let [seen, bend, squares] = [0, 0, 0]
  for (let i = 0; i < count; i++) {
    if (gaps[i] >= tolerance) continue
    seen++
    bend += samples.bends[i]
    squares += gaps[i] ** 2
  }
  const swelling = template.isDrawn ? 0 : SWELL_COST * placement.swell
  const error = Math.sqrt(Math.max(noise ** 2, squares / (seen || 1)) + LEAST_NOISE ** 2 + swelling ** 2)
  return {
    visible: seen / count,
    bend,
    misfit: error / (template.girth * placement.radius),
    astray: astrayShare(scene, pairing, tolerance),
    hollow: template.isDrawn ? unseenInk(scene.edges, view) : hollowShare(scene, template, placement),
    ...(scene.foreground ? endsOf(view) : { notches: 0, looseEnds: 0 }),
  }
}

function endsOf({ template, samples, placement, pairing, tolerance }: View) {
  const { count, gaps } = pairing
  const spacing = (template.length * placement.radius) / count
  const flaw = Math.ceil((FLAW * placement.radius) / spacing)
  const onwards = (placement.mirrored ? -1 : 1) * Math.ceil(spacing + 2 * tolerance)
  let [ends, notches, first] = [0, 0, 0]
  for (const end of samples.ends) {
    let last = end - 1
    while (last >= first && gaps[last] >= tolerance) last--
    for (let i = first, before = last - (end - first); i <= last; i++) {
      if (gaps[i] >= tolerance) continue
      if (i - before > flaw) {
        ends += 2
        notches += +isNotch(pairing, before < first ? last : before, onwards) + +isNotch(pairing, i, -onwards)
      }
      before = i
    }
    first = end
  }
  return { notches, looseEnds: ends - notches }
}

/** Whether the scene's edge turns outwards, or meets the border, within about `steps` of a sample's partner. */
function isNotch({ edges, partners }: Pairing, sample: number, steps: number): boolean {
  const [before, at, after, beyond] = [-1, 0, 1, 2].map((n) => 4 * edges.along(partners[sample], n * steps))
  const turn = turnAt(edges.values, before, at, after) + turnAt(edges.values, at, after, beyond)
  return after === beyond || Math.sign(steps) * turn < -NOTCH
}
