import { INK_POINTS, MAP_DIRECTIONS, MAP_LENGTH, MAP_SIDE } from './constants'

const INK_PLANE = 4 * INK_POINTS
/** The map reaches this many standard deviations each way. Ink beyond them lies on its edge. */
const REACH: f32 = 1.9
/** A straight stroke counts as this wide, in RMS radii. */
const LEAST_SPREAD: f32 = 0.15
/** A point is spread over four cells each way, so the sums have a margin of two. */
const MARGIN = 2
const ROW = 4 * (MAP_SIDE + 2 * MARGIN)
const PLANE = ROW * (MAP_SIDE + 2 * MARGIN)
const SUMS = memory.data(MAP_DIRECTIONS * PLANE, 16)
/** The cosine and sine of each direction. */
const DIRECTIONS = memory.data<f32>([1, 0, 0.866025, 0.5, 0.5, 0.866025, 0, 1, -0.5, 0.866025, -0.866025, 0.5])

/** A bell with a σ of two thirds of a cell, at the four cells round a place that is `fraction` past the second. */
function bell(fraction: f32): v128 {
  const halves = f32x4.sub(f32x4(-0.5, 0, 0.5, 1), f32x4.splat(fraction / 2))
  const arch = f32x4.sub(f32x4.splat(1), f32x4.mul(halves, halves))
  return f32x4.mul(arch, f32x4.mul(arch, arch))
}

function placeOf(cells: f32): f32 {
  const place = cells + (<f32>MAP_SIDE - 1) / 2
  // Written so that a NaN stays inside the grid too.
  return place > 0 ? min<f32>(<f32>MAP_SIDE - 1, place) : 0
}

function addTo(at: usize, row: v128, weight: f32): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.mul(row, f32x4.splat(weight))))
}

/** Adds a piece of line, in cells. Each direction gets the sixth power of its cosine, so a turn moves ink smoothly. */
function addPiece(x: f32, y: f32, tx: f32, ty: f32): void {
  const across = bell(x - floor(x))
  const down = bell(y - floor(y))
  const squared = tx * tx + ty * ty + 1e-9
  for (let d = 0; d < MAP_DIRECTIONS; d++) {
    const along = tx * load<f32>(DIRECTIONS + 8 * d) + ty * load<f32>(DIRECTIONS + 8 * d, 4)
    const share = (along * along) / squared
    const row = f32x4.mul(across, f32x4.splat(share * share * share * sqrt(squared)))
    const at = SUMS + d * PLANE + (<i32>y + MARGIN - 1) * ROW + 4 * (<i32>x + MARGIN - 1)
    inline.always(addTo(at, row, f32x4.extract_lane(down, 0)))
    inline.always(addTo(at + ROW, row, f32x4.extract_lane(down, 1)))
    inline.always(addTo(at + 2 * ROW, row, f32x4.extract_lane(down, 2)))
    inline.always(addTo(at + 3 * ROW, row, f32x4.extract_lane(down, 3)))
  }
}

function rowAt(row: i32): usize {
  return SUMS + (row / MAP_SIDE) * PLANE + ((row % MAP_SIDE) + MARGIN) * ROW + 4 * MARGIN
}

function roots(at: usize, scale: v128): v128 {
  // Adding 2²³ rounds a float, and leaves it in the low bits.
  const shift = f32x4.splat(8388608)
  return i32x4.sub(f32x4.add(f32x4.sqrt(f32x4.mul(v128.load(at), scale)), shift), shift)
}

/** The square roots of the sums, so that a doubled line counts for less than two. */
function writeRoots(out: usize): void {
  let sums = f32x4.splat(0)
  for (let row = 0; row < MAP_DIRECTIONS * MAP_SIDE; row++) {
    for (let at = rowAt(row), i = 0; i < 4; i++) sums = f32x4.add(sums, v128.load(at + 16 * i))
  }
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1))
  const total = f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1)
  const scale = f32x4.splat(f32(MAP_LENGTH * MAP_LENGTH) / total)
  for (let row = 0; row < MAP_DIRECTIONS * MAP_SIDE; row++) {
    const at = rowAt(row)
    const left = i16x8.narrow_i32x4_s(inline.always(roots(at, scale)), inline.always(roots(at + 16, scale)))
    const right = i16x8.narrow_i32x4_s(inline.always(roots(at + 32, scale)), inline.always(roots(at + 48, scale)))
    v128.store(out + MAP_SIDE * row, i8x16.narrow_i16x8_s(left, right))
  }
}

/**
 * Takes ink that is centred and of RMS radius 1 to cells from the middle of a map. It is first turned or mirrored by
 * (a, b, c, d), and its narrower axis is widened halfway to the other. The even points come out before the odd ones.
 */
export function placeInk(ink: usize, a: f32, b: f32, c: f32, d: f32, out: usize): void {
  let xx: f32 = 0
  let yy: f32 = 0
  for (let at = ink; at < ink + INK_PLANE; at += 4) {
    const x = a * load<f32>(at) + c * load<f32>(at, INK_PLANE)
    const y = b * load<f32>(at) + d * load<f32>(at, INK_PLANE)
    xx += x * x
    yy += y * y
  }
  const width = sqrt(xx / <f32>INK_POINTS + LEAST_SPREAD * LEAST_SPREAD)
  const height = sqrt(yy / <f32>INK_POINTS + LEAST_SPREAD * LEAST_SPREAD)
  const scaleX = <f32>MAP_SIDE / 2 / REACH / sqrt(width * max(width, height))
  const scaleY = <f32>MAP_SIDE / 2 / REACH / sqrt(height * max(width, height))
  for (let i = 0; i < INK_POINTS; i++) {
    for (let part = 0; part < 4 * INK_PLANE; part += 2 * INK_PLANE) {
      const x = load<f32>(ink + part + 4 * i)
      const y = load<f32>(ink + part + 4 * i, INK_PLANE)
      const to = out + part + 4 * (i >> 1) + (i & 1) * (INK_PLANE / 2)
      store<f32>(to, scaleX * (a * x + c * y))
      store<f32>(to, scaleY * (b * x + d * y), INK_PLANE)
    }
  }
}

/** How much of the placed ink runs in each direction in each cell of a grid (Ouyang and Davis 2009). */
export function directionMap(ink: usize, out: usize): void {
  memory.fill(SUMS, 0, MAP_DIRECTIONS * PLANE)
  for (let at = ink; at < ink + INK_PLANE; at += 4) {
    const x = placeOf(load<f32>(at))
    const y = placeOf(load<f32>(at, INK_PLANE))
    addPiece(x, y, load<f32>(at, 2 * INK_PLANE), load<f32>(at, 3 * INK_PLANE))
  }
  writeRoots(out)
}
