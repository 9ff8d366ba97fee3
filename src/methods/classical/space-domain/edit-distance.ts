/** The costs of turning one string into another: whole numbers, none negative. */
export interface Edits {
  /** `substitute[i][j]` turns symbol i of the first into symbol j of the second. */
  substitute: Int32Array[]
  /** For each symbol of the first, and of the second. */
  remove: Int32Array
  insert: Int32Array
}

/** Without a branch, which would be mispredicted in most cells. */
const lesser = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0

/**
 * Wagner and Fischer's table, row by row in `row`, whose entry j has used j symbols of the second string, read round
 * from `start`. `row` holds the first row on entry and the last on return. False if every entry passed `limit`.
 */
function fill({ substitute, remove, insert }: Edits, row: Int32Array, start: number, limit: number): boolean {
  const m = insert.length
  for (let i = 0; i < remove.length; i++) {
    const costs = substitute[i]
    const removal = remove[i]
    let diagonal = row[0]
    let left = (row[0] += removal)
    let least = left
    for (let j = 1, symbol = start; j < row.length; j++) {
      const above = row[j]
      left = lesser((left + insert[symbol]) | 0, lesser((diagonal + costs[symbol]) | 0, (above + removal) | 0))
      least = lesser(least, left)
      row[j] = left
      diagonal = above
      if (++symbol === m) symbol = 0
    }
    if (least > limit) return false
  }
  return true
}

const SPENT = 2 ** 31 - 1

/**
 * The least cost over every start of the second string, both being closed; Infinity if that is above `limit`.
 * One pass along the second string twice over, free to start anywhere, bounds the cost of each start from below. Only
 * the few starts that this leaves open are worked out in full.
 */
export function cyclicEditDistance(edits: Edits, limit = Infinity): number {
  const { insert, remove } = edits
  const m = insert.length
  if (m === 0) return remove.reduce((a, b) => a + b, 0)
  const room = new Int32Array(3 * m + 1)
  if (!fill(edits, room.subarray(0, 2 * m), 0, limit)) return Infinity
  const [bounds, row] = [room.subarray(m, 2 * m), room.subarray(2 * m)]
  for (let best = SPENT; ;) {
    let start = 0
    for (let j = 1; j < m; j++) if (bounds[j] < bounds[start]) start = j
    if (bounds[start] >= best || bounds[start] > limit) return best <= limit ? best : Infinity
    bounds[start] = SPENT
    row[0] = 0
    for (let j = 0; j < m; j++) row[j + 1] = row[j] + insert[(start + j) % m]
    if (fill(edits, row, start, Math.min(best, limit))) best = Math.min(best, row[m])
  }
}
