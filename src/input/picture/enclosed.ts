// Polished steel is darker than its background here and lighter there, but its edge goes all the way round. So the
// background is what can be reached without crossing an edge, and an object is the rest.
import { boxBlur } from '../../raster/box-blur.ts'
import { median, sampleOf } from '../../raster/quantile.ts'
import { regionsOf } from '../../raster/regions.ts'
import type { Pixels } from '../../types.ts'
import { brightness } from './contrast.ts'
import type { Cover } from './cover.ts'
import { railsIn } from './rails.ts'

/** An edge changes the brightness by this share a pixel at least, and by this many times what the grain does. */
const LEAST_SLOPE = 0.014
const SLOPE_OVER_GRAIN = 4
/** A gap in an edge is up to twice this share of the picture's longer side. */
const GAP = 0.004
/** Open background has less than this share of edge within a gap's reach, and a stretch of it this share of the picture. */
const STRAY_EDGE = 0.05
const LEAST_GROUND = 0.04
/** Behind a narrow gap, the background is at most this share darker, or lighter, than at its mouth. */
const SHADE = 0.2
const GLEAM = 0.06
/** Away from a rail's own shadow, the background is lighter by this factor. */
const BEYOND_VERGE = 1.1

/**
 * Full where edges close round something, but for the rails and table edges that cross the whole picture. With
 * `needsRails`, undefined if there are none.
 */
export function enclosedIn({ width, height, data }: Pixels, needsRails: boolean): Cover | undefined {
  const levels = new Float32Array(width * height)
  for (let i = 0; i < levels.length; i++) levels[i] = brightness(data, 4 * i)
  const light = boxBlur(levels, width, 1)
  const slopes = slopesOf(light, width)
  const least = Math.max(LEAST_SLOPE, SLOPE_OVER_GRAIN * median(sampleOf(slopes)))
  const rails = railsIn(light, width, least)
  if (needsRails && rails.cells.length === 0) return undefined

  const enclosed = new Float32Array(levels.length).fill(255)
  /** How light the open background is from which each pixel was reached. */
  const grounds = light.slice()
  const front: number[] = []
  for (const cells of openGround(slopes, width, least)) {
    for (const i of cells) enclosed[i] = 0
    for (const i of cells)
      if (enclosed[i - 1] || enclosed[i + 1] || enclosed[i - width] || enclosed[i + width]) front.push(i)
  }
  for (const i of rails.cells) enclosed[i] = 0
  function reach(i: number, ground: number): void {
    enclosed[i] = 0
    grounds[i] = ground
    front.push(i)
  }
  const isShadeOf = (ground: number, i: number) => light[i] > (1 - SHADE) * ground && light[i] < (1 + GLEAM) * ground
  // An object that lies against a rail cuts off pockets of background.
  for (const verge of rails.verges) {
    for (const i of verge.cells) {
      const isGround = enclosed[i] && slopes[i] <= least && isShadeOf(verge.light, i)
      if (isGround) reach(i, Math.max(light[i], verge.light) * BEYOND_VERGE)
    }
  }
  function spread(mayEnter: (from: number, to: number) => boolean): void {
    for (const from of front) {
      const x = from % width
      for (const to of [x > 0 ? from - 1 : from, x < width - 1 ? from + 1 : from, from - width, from + width]) {
        if (enclosed[to] && mayEnter(from, to)) reach(to, grounds[from])
      }
    }
  }
  spread((from, to) => slopes[to] <= least && isShadeOf(grounds[from], to))
  // The edge itself lies where the slope is steepest.
  spread((from, to) => slopes[to] > slopes[from] && slopes[2 * to - from] > slopes[to])
  return { width, height, values: new Uint8Array(boxBlur(enclosed, width, 2)) }
}

/** The large stretches that keep a gap's width from every edge. */
function openGround(slopes: Float32Array, width: number, least: number): Int32Array[] {
  const edges = new Float32Array(slopes.length)
  for (let i = 0; i < edges.length; i++) edges[i] = +(slopes[i] > least)
  const near = boxBlur(edges, width, Math.max(2, Math.round(GAP * Math.max(width, slopes.length / width))))
  const isOpen = new Uint8Array(slopes.length)
  for (let i = 0; i < isOpen.length; i++) isOpen[i] = +(near[i] < STRAY_EDGE)
  return regionsOf(isOpen, width).filter((cells) => cells.length >= LEAST_GROUND * isOpen.length)
}

/** How steeply the brightness changes, as a share of itself. */
function slopesOf(light: Float32Array, width: number): Float32Array {
  const slopes = new Float32Array(light.length)
  for (let row = 0; row < light.length; row += width) {
    const up = row > 0 ? width : 0
    const down = row + width < light.length ? width : 0
    for (let x = 0, i = row; x < width; x++, i++) {
      const across = light[x < width - 1 ? i + 1 : i] - light[x > 0 ? i - 1 : i]
      const along = light[i + down] - light[i - up]
      slopes[i] = Math.sqrt(across * across + along * along) / (2 * light[i])
    }
  }
  return slopes
}
