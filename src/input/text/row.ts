export interface Row {
  /** From 1, as an editor counts. */
  line: number
  cells: string[]
}

/** A row as an error message names it. */
export const quoted = ({ line, cells }: Row): string => `Line ${line} ("${cells.join(' ').slice(0, 60)}")`
