import sharp from 'sharp'

const turned = (points, degrees, [x0, y0]) => {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  return points.map(([x, y]) => [x0 + x * cos - y * sin, y0 + x * sin + y * cos])
}

const round = (count, place) => Array.from({ length: count }, (_, i) => place((2 * Math.PI * i) / count, i))
export const ellipse = (a, b) => round(360, (t) => [a * Math.cos(t), b * Math.sin(t)])
export const star = (tips, outer, inner) =>
  round(2 * tips, (t, i) => [Math.cos(t), Math.sin(t)].map((unit) => unit * (i % 2 ? inner : outer)))
export const regular = (corners, radius) => round(corners, (t) => [radius * Math.cos(t), radius * Math.sin(t)])
export const box = (a, b) => [-1, 1, 1, -1].map((side, i) => [(side * a) / 2, ((i < 2 ? -1 : 1) * b) / 2])

/** The measures of a polygon, the slow and plain way. */
export function truthOf(points) {
  const edges = points.map((from, i) => [from, points[(i + 1) % points.length]])
  const extent = (t) => {
    const along = points.map(([x, y]) => x * Math.cos(t) + y * Math.sin(t))
    return Math.max(...along) - Math.min(...along)
  }
  const extents = round(7200, extent)
  return {
    area: Math.abs(edges.reduce((sum, [[a, b], [c, d]]) => sum + a * d - b * c, 0)) / 2,
    perimeter: edges.reduce((sum, [[a, b], [c, d]]) => sum + Math.hypot(c - a, d - b), 0),
    length: Math.max(...extents),
    width: Math.min(...extents),
  }
}

/** An SVG of black polygons on white, each given as its points, its turn and its place. */
export const sheet = (width, height, shapes) =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#fff"/>
    ${shapes.map((shape) => `<polygon points="${turned(...shape).join(' ')}"/>`).join('')}</svg>`,
  )

/** One polygon as pixels: with shades of grey along its edge, or in black and white. */
export async function drawn(points, degrees, { isShaded = true } = {}) {
  const side = 2 * Math.ceil(Math.max(...points.map(([x, y]) => Math.hypot(x, y)))) + 40
  const place = [side / 2 + ((degrees * 0.37) % 1), side / 2 + ((degrees * 0.61) % 1)]
  const data = await sharp(sheet(side, side, [[points, degrees, place]]))
    .ensureAlpha()
    .raw()
    .toBuffer()
  return { width: side, height: side, data: isShaded ? data : data.map((value) => (value > 127 ? 255 : 0)) }
}
