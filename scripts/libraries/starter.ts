import type { Entry, Outline } from '../../src/types.ts'
import { animals } from './drawings/animals.ts'
import { food } from './drawings/food.ts'
import { home } from './drawings/home.ts'
import { mammals } from './drawings/mammals.ts'
import { nature } from './drawings/nature.ts'
import { people } from './drawings/people.ts'
import { shapes } from './drawings/shapes.ts'
import { signs } from './drawings/signs.ts'
import { sky } from './drawings/sky.ts'
import { things } from './drawings/things.ts'
import { vehicles } from './drawings/vehicles.ts'
import { iconRings } from './icon-sets.ts'
import { entriesOf } from './pen.ts'
import { silhouettes } from './silhouettes.ts'

export const THEMES = [shapes, signs, sky, nature, animals, mammals, food, people, home, things, vehicles]

/** Everyday things: each as pen strokes in several ways, then as solid icons, which dropped pictures resemble. */
export function starterEntries(): (Entry & { shape: Outline })[] {
  return THEMES.flatMap((theme) => Object.entries(theme)).flatMap(([label, ways]) => [
    ...entriesOf(label, ways),
    ...(silhouettes[label] ?? []).map((id) => ({ id, label, shape: { rings: iconRings(id) } })),
  ])
}
