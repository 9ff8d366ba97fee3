import { signedArea } from '../../outline/measure.ts'
import { SPECK_AREA } from '../../outline/pare-down.ts'
import { isRectangle } from './rectangle.ts'

/** In a picture of fewer pixels, every pixel counts. */
export const ICON_PIXELS = 64 * 64
/** In a photo or a scan, dust reaches about this share of the picture: a spot 7 pixels across in a megapixel. */
const DUST = 0.00004
/** However small the scan, a cluster of noise reaches about this many pixels. */
export const DUST_PIXELS = 12
/** Where dust lies thick, chance makes clusters of up to this many pixels, which the rest outweighs this many times. */
const CLUSTER_PIXELS = 200
const DUST_OVER_CLUSTER = 10
/** Things of one kind differ in area by up to this factor, either way. Nothing this much smaller again is one of them. */
const KIND = 2
const OTHER_KIND = 8
/** This many small things of one size are no dust, since dust has ever more of each smaller size. */
const CROWD = 5
const CROWD_OVER_SMALLER = 3
/** A ruler, a scale bar and a label. */
const MOST_RECTANGLES = 3

/**
 * The least area of a piece that is no speck, among a picture's rings; Infinity if it holds only dust. `fineness` is
 * how many of the picture's own pixels one of the rings' stands for, where those will be traced later.
 */
export function leastArea(rings: readonly Float64Array[], pixels: number, fineness = 1): number {
  const outers = rings
    .map((ring) => ({ ring, area: signedArea(ring) }))
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area)
  if (outers.length === 0) return Infinity
  if (pixels <= ICON_PIXELS) return SPECK_AREA * outers[0].area
  const noise = DUST_PIXELS / fineness
  const dust = Math.max(noise, DUST * pixels)
  const dirt = outers.slice(1).reduce((sum, { area }) => sum + (area <= dust ? area : 0), 0)
  const cluster = CLUSTER_PIXELS / fineness
  if (outers[0].area < Math.min(cluster, Math.max(dust, dirt / DUST_OVER_CLUSTER))) return Infinity

  // What lies beside a ruler or a card sets the scale, and not the ruler.
  const lead =
    outers.slice(0, MOST_RECTANGLES + 1).find(({ ring, area }) => area > dust && !isRectangle(ring)) ?? outers[0]
  const least = Math.max(SPECK_AREA * lead.area, noise, Math.min(dust, lead.area / OTHER_KIND))
  const small = outers.find(({ area }) => area < least)?.area ?? 0
  const countNear = (from: number, to: number) => outers.filter(({ area }) => area >= from && area < to).length
  const alike = countNear(small / KIND, small * KIND)
  const smaller = countNear(small / OTHER_KIND, small / KIND)
  const isCrowd = small > OTHER_KIND * noise && alike >= Math.max(CROWD, CROWD_OVER_SMALLER * smaller)
  return isCrowd ? small / OTHER_KIND : least
}
