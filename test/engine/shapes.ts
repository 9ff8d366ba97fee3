import { toOutline } from '../../src/outline/figure.ts'
import { randomShape } from '../../src/outline/random-shape.ts'

export const shapeOf = (seed) => ({ points: randomShape(seed) })

/** The same shape as JSON can hold it. */
export const outlineOf = (seed) => toOutline({ kind: 'rings', paths: [randomShape(seed)] })

export const entriesOf = (count, first = 0) =>
  Array.from({ length: count }, (_, i) => ({ id: `s${first + i}`, label: `l${first + i}`, shape: shapeOf(first + i) }))

/** A star or, with `dent` 1, a polygon. */
export const star = (corners, dent, stretch = 1) => ({
  points: Array.from({ length: 2 * corners }, (_, i) => {
    const radius = 100 * (i % 2 ? dent * Math.cos(Math.PI / corners) : 1)
    return [stretch * radius * Math.cos((i * Math.PI) / corners), radius * Math.sin((i * Math.PI) / corners)]
  }),
})

/** Three plainly different classes, four examples of each. */
export const classes = () =>
  Object.entries({ triangle: [3, 1], star: [5, 0.45], gear: [9, 0.7] }).flatMap(([label, [corners, dent]]) =>
    [1, 1.15, 1.3, 1.45].map((stretch, i) => ({ id: `${label}-${i}`, label, shape: star(corners, dent, stretch) })),
  )
