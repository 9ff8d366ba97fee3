// The edge stage and the dense vote, a pixel and a channel at a time.
const up = (a, b) => Math.ceil((a + b) / 2)
const down = (a, b) => Math.floor((a + b) / 2)

export function halved({ width, height, data }) {
  const [columns, rows] = [width >> 1, height >> 1]
  const means = new Uint8Array(4 * columns * rows).map((_, i) => {
    const at = (dx, dy) =>
      data[4 * ((2 * Math.floor(i / 4 / columns) + dy) * width + 2 * ((i >> 2) % columns) + dx) + (i & 3)]
    return up(down(at(0, 0), at(0, 1)), down(at(1, 0), at(1, 1)))
  })
  return { width: columns, height: rows, data: means }
}

/** The edge at a pixel, as its gradient's x and y and its offset, or undefined. */
export function edgeAt({ width, data }, x0, y0, least) {
  const across = (x, y, c) =>
    up(down(data[4 * (y * width + x - 1) + c], data[4 * (y * width + x + 1) + c]), data[4 * (y * width + x) + c])
  const soft = (x, y, c) => up(down(across(x, y - 1, c), across(x, y + 1, c)), across(x, y, c))
  const square = ([gx, gy]: number[]) => gx * gx + gy * gy
  const sobel = (at) => [-1, 0, 1].reduce((sum, k) => sum + (k ? 1 : 2) * (at(1, k) - at(-1, k)), 0)
  const gradient = (x, y) =>
    [0, 2, 1, 3]
      .map((c) => [sobel((d, k) => soft(x + d, y + k, c)), sobel((d, k) => soft(x + k, y + d, c))])
      .reduce((a, b) => (square(b) > square(a) ? b : a))
  const [gx, gy] = gradient(x0, y0)
  const [dx, dy] = Math.abs(gx) >= Math.abs(gy) ? [1, 0] : [0, 1]
  const [before, here, after] = [-1, 0, 1].map((k) => square(gradient(x0 + k * dx, y0 + k * dy)))
  if (here < least * least || here <= before || here < after) return undefined
  const [rise, fall] = [before, after].map(
    (other) => Math.floor(2 * Math.sqrt(here)) - Math.floor(2 * Math.sqrt(other)),
  )
  return [gx, gy, (Math.trunc((128 * (rise - fall)) / (rise + fall || 1)) + 0) / 256]
}

/** For each cell, its greatest sum times 2¹⁶ plus the first pose that has it. */
export function denseVote(responses, poses, cells) {
  return Int32Array.from({ length: cells }, (_, cell) => {
    const sums = poses.map((offsets) => offsets.reduce((sum, offset) => sum + responses[cell + offset], 0))
    return (Math.max(...sums) << 16) + sums.indexOf(Math.max(...sums))
  })
}
