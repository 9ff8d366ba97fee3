import { chain, invert, transformPath } from '../outline/matrix.ts'
import { signedArea } from '../outline/measure.ts'
import { median } from '../raster/quantile.ts'
import { covered, type Located } from './located.ts'
import { Neighbours } from './neighbours.ts'
import type { Scene } from './scene.ts'
import { Template } from './template.ts'

/** An object is left out where the finds leave this share of it uncovered, or of the area of a middling find. */
const LEFT_OUT = 0.55
/** Dust has less than this share of the area of a middling find. Without finds, it has fewer pixels than this. */
const DUST = 0.1
const DUST_PIXELS = 30

/** The outlines of the objects, or clumps of them, that the finds leave out, in the input's own coordinates. */
export function uncountedIn({ outlines, foreground, toSource }: Scene, found: Located[]): Float64Array[] {
  const areas = found.map(({ template, placement }) => Math.PI * (template.girth * placement.radius) ** 2)
  const middling = median(areas)
  const least = DUST * middling || DUST_PIXELS * toSource[0] ** 2
  const finds = new Neighbours<Located>(found.map(({ placement }) => placement))
  for (const find of found) finds.add(find.placement, find)
  return outlines
    .map((ring) => transformPath(toSource, ring))
    .filter((ring) => {
      if (signedArea(ring) < least) return false
      if (found.length === 0) return true
      const { frame, inside, toUnit } = new Template({ kind: 'rings', paths: [ring] })
      // A hole may be background, so only the points on the object count.
      const points = transformPath(invert(toUnit), inside)
      const inScene = transformPath(chain(invert(toUnit), invert(toSource)), inside)
      const covers = finds.near(frame).map((find) => covered(find, points))
      let [all, left] = [0, 0]
      for (let i = 0; i < points.length / 2; i++) {
        if (!foreground!.has(Math.floor(inScene[2 * i]), Math.floor(inScene[2 * i + 1]))) continue
        all++
        left += +covers.every((cover) => !cover[i])
      }
      return (
        covers.length === 0 ||
        left > LEFT_OUT * all ||
        (left * signedArea(ring)) / (points.length / 2) > LEFT_OUT * middling
      )
    })
}
