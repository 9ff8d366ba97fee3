/** The connected regions of the cells that are 1, each as a list of cells. With `diagonal`, a corner connects too. */
export function regionsOf(cells: Uint8Array, width: number, diagonal = false): Int32Array[] {
  const waiting = cells.slice()
  const queue = new Int32Array(cells.length)
  const regions: Int32Array[] = []
  let end = 0
  const visit = (i: number) => {
    if (waiting[i] === 0) return
    waiting[i] = 0
    queue[end++] = i
  }
  const visitRow = (i: number, x: number, isWide: boolean) => {
    visit(i)
    if (isWide && x > 0) visit(i - 1)
    if (isWide && x < width - 1) visit(i + 1)
  }
  for (let seed = waiting.indexOf(1); seed >= 0; seed = waiting.indexOf(1, seed)) {
    const start = end
    visit(seed)
    for (let next = start; next < end; next++) {
      const i = queue[next]
      const x = i % width
      visitRow(i, x, true)
      if (i >= width) visitRow(i - width, x, diagonal)
      if (i + width < cells.length) visitRow(i + width, x, diagonal)
    }
    regions.push(queue.subarray(start, end))
  }
  return regions
}
