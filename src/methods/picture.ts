/** Lines or dots in the plane, y pointing down. */
export interface Mark {
  /** x, y pairs. `segments` joins them two by two. */
  points: ArrayLike<number>
  as: 'ring' | 'line' | 'segments' | 'dots'
  /** `faint` is for the shape itself, behind what the method makes of it. Default `first`. */
  tone?: 'faint' | 'first' | 'second' | 'third'
}

/** Values from 0 to 1, row by row. */
export interface Tile {
  width: number
  height: number
  values: ArrayLike<number>
}

/** Something that a method sees in a shape, as plain data for the lab to draw. */
export type Picture = { title: string } & (
  | { kind: 'plane'; marks: Mark[] }
  /** Up to three series, at equal steps from left to right, on one scale that includes 0. */
  | { kind: 'plot'; as: 'lines' | 'bars'; series: ArrayLike<number>[] }
  | { kind: 'images'; tiles: Tile[] }
  /** x, y, z triples, each from 0 to 1; z points up. */
  | { kind: 'cloud'; axes: [string, string, string]; points: ArrayLike<number> }
  | { kind: 'text'; text: string }
)

export const behind = (ring: Float64Array): Mark => ({ points: ring, as: 'ring', tone: 'faint' })
