import type { Bitmap } from '../../outline/bitmap.ts'

/** The eight neighbours, clockwise from north. */
const aroundIn = (width: number) => [-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1]

/** Guo and Hall's parallel thinning (1989). Returns a byte a pixel. The set pixels must not touch an edge. */
export function thin(bitmap: Bitmap): Uint8Array {
  const { width, height } = bitmap
  const pixels = new Uint8Array(width * height)
  let inked: number[] = []
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (bitmap.has(x, y)) inked.push(y * width + x)
  for (const i of inked) pixels[i] = 1

  const around = aroundIn(width)
  for (let pass = 0, idle = 0; idle < 2; pass++) {
    // The second kind of pass is the first, turned half round.
    const steps = around.map((step) => (pass & 1 ? -step : step))
    const removed = inked.filter((i) => {
      const [n, ne, e, se, s, sw, w, nw] = steps.map((step) => pixels[i + step])
      const groups = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
      const count = Math.min((nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw))
      return groups === 1 && count >= 2 && count <= 3 && ((s | sw | ~nw) & w) === 0
    })
    for (const i of removed) pixels[i] = 0
    inked = inked.filter((i) => pixels[i])
    idle = removed.length > 0 ? 0 : idle + 1
  }
  return pixels
}

/** A thinned picture as paths through pixel centres, without the side branches shorter than `spur` pixels. */
export function skeletonPaths(pixels: Uint8Array, width: number, spur: number): Float64Array[] {
  const around = aroundIn(width)
  const links = new Map<number, number[]>()
  for (let i = pixels.indexOf(1); i >= 0; i = pixels.indexOf(1, i + 1)) {
    // A diagonal step counts only where no corner pixel offers a way round.
    const isLink = (step: number, k: number) =>
      pixels[i + step] && !(k & 1 && (pixels[i + around[k - 1]] || pixels[i + around[(k + 1) & 7]]))
    links.set(
      i,
      around.filter(isLink).map((step) => i + step),
    )
  }
  const unlink = (a: number, b: number) => {
    links.set(
      a,
      links.get(a)!.filter((i) => i !== b),
    )
    links.set(
      b,
      links.get(b)!.filter((i) => i !== a),
    )
  }
  const degree = (i: number) => links.get(i)!.length

  for (const end of [...links.keys()].filter((i) => degree(i) === 1)) {
    const branch = [end, ...links.get(end)!]
    while (branch.length <= spur && degree(branch.at(-1)!) === 2) {
      branch.push(links.get(branch.at(-1)!)!.find((i) => i !== branch.at(-2))!)
    }
    if (degree(branch.at(-1)!) > 2) for (let k = 1; k < branch.length; k++) unlink(branch[k - 1], branch[k])
  }

  /** Follows a line as a pen would, straight on at crossings, and rubs it out. */
  function walk(start: number): number[] {
    const path = [start]
    for (let at = start; degree(at) > 0; path.push(at)) {
      const behind = path.at(-Math.min(path.length, Math.ceil(spur)))!
      const distance = (i: number) =>
        ((i % width) - (behind % width)) ** 2 + (Math.floor(i / width) - Math.floor(behind / width)) ** 2
      const next = links.get(at)!.reduce((a, b) => (distance(b) > distance(a) ? b : a))
      unlink(at, next)
      at = next
    }
    return path
  }
  const paths: number[][] = []
  for (const isStart of [
    (i: number) => degree(i) === 1,
    (i: number) => degree(i) % 2 === 1,
    (i: number) => degree(i) > 0,
  ]) {
    for (const i of links.keys()) if (isStart(i)) paths.push(walk(i))
  }
  return paths
    .filter((path) => path.length > 2)
    .map((path) => new Float64Array(path.flatMap((i) => [(i % width) + 0.5, Math.floor(i / width) + 0.5])))
}
