import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { FillRule, union } from 'clipper2-ts'
import type { Point } from '../../src/types.ts'
import { flatten } from './flatten.ts'

interface IconSet {
  width: number
  icons: Record<string, { body: string; hidden?: boolean }>
}

export const readIconFile = <Content>(prefix: string, file: string): Content =>
  JSON.parse(readFileSync(createRequire(import.meta.url).resolve(`@iconify-json/${prefix}/${file}`), 'utf8'))

const sets: Record<string, IconSet> = { mdi: readIconFile('mdi', 'icons.json'), ph: readIconFile('ph', 'icons.json') }

/** The icons that a package still offers. Those it has withdrawn are mostly logos. */
export const iconNames = (prefix: string): string[] =>
  Object.entries(sets[prefix].icons).flatMap(([name, { hidden }]) => (hidden ? [] : [name]))

/** SVG fills by the nonzero rule and lets subpaths overlap. Their union fills the same area even-odd. */
export function filledRings(data: string, side: number): Point[][] {
  const subpaths = flatten(data, side).map((path) => path.map(([x, y]) => ({ x, y })))
  return union(subpaths, FillRule.NonZero).map((ring) => ring.map(({ x, y }) => [x, y]))
}

/** The outline of an icon such as `mdi:anchor`. */
export function iconRings(id: string): Point[][] {
  const [prefix, name] = id.split(':')
  const { icons, width } = sets[prefix]
  if (!icons[name]) throw new Error(`@iconify-json/${prefix} has no icon named ${name}.`)
  return [...icons[name].body.matchAll(/ d="([^"]+)"/g)].flatMap(([, data]) => filledRings(data, width))
}
