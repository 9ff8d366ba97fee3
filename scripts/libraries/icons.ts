import type { Entry, Outline } from '../../src/types.ts'
import { iconNames, iconRings, readIconFile } from './icon-sets.ts'

/** A word that, after the first, marks another icon with a badge, a slash, a frame or a level added. */
const DERIVED = new RegExp(
  '-(outline|off|slash|plus|minus|add|remove|x|alert|warning|check|cancel|lock|edit|search|settings|cog|sync|refresh|' +
    'question|clock|marker|account|star|heart|arrow|network|wireless|bluetooth|charging|multiple|box|circle|square|' +
    'dashed|\\d+)(-|$)',
)
/** Letters, numbers and logos. */
const NOT_A_PICTURE = /^(alpha|numeric|number|letter|roman-numeral|relation|google|microsoft|apple|language)-|logo/
const UNWANTED_CATEGORIES = ['Brand / Logo', 'Social Media', 'Alpha / Numeric']
/** Words that tell two versions of an icon apart, and say nothing of what it shows. */
const STYLE_WORDS = /-(fill|variant|alt|simple)(?=-|$)/g

function candidates(): string[] {
  const { categories } = readIconFile<{ categories: Record<string, string[]> }>('mdi', 'metadata.json')
  const unwanted = new Set(UNWANTED_CATEGORIES.flatMap((category) => categories[category]))
  const isPicture = (name: string): boolean => !DERIVED.test(name) && !NOT_A_PICTURE.test(name)
  const material = iconNames('mdi').filter((name) => isPicture(name) && !unwanted.has(name))
  const phosphor = iconNames('ph').filter((name) => isPicture(name) && name.endsWith('-fill'))
  return [...material.map((name) => `mdi:${name}`), ...phosphor.map((name) => `ph:${name}`)]
}

/** Solid icons, each shape once, with ids such as `mdi:sail-boat` and labels such as `sail boat`. */
export function iconEntries(): (Entry & { shape: Outline })[] {
  const seen = new Set<string>()
  return candidates().flatMap((id) => {
    const rings = iconRings(id)
    const key = JSON.stringify(rings)
    if (seen.has(key)) return []
    seen.add(key)
    return { id, label: id.split(':')[1].replace(STYLE_WORDS, '').replaceAll('-', ' '), shape: { rings } }
  })
}
