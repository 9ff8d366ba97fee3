/** The 4-connected regions of set cells, each as a list of cells. */
export function regionsOf(cells: Uint8Array, width: number): Int32Array[] {
  const waiting = cells.slice()
  const queue = new Int32Array(cells.length)
  const regions: Int32Array[] = []
  let end = 0
  const visit = (i: number) => {
    if (waiting[i] === 0) return
    waiting[i] = 0
    queue[end++] = i
  }
  for (let seed = waiting.indexOf(1); seed >= 0; seed = waiting.indexOf(1, seed)) {
    const start = end
    visit(seed)
    for (let next = start; next < end; next++) {
      const i = queue[next]
      if (i % width > 0) visit(i - 1)
      if (i % width < width - 1) visit(i + 1)
      if (i >= width) visit(i - width)
      if (i + width < cells.length) visit(i + width)
    }
    regions.push(queue.subarray(start, end))
  }
  return regions
}
