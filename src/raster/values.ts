// Scientific tools store values where others store levels of 255: a mask of 0 and 1, a number for each object, a depth.
import { layoutOf, type Samples } from './samples.ts'

export type Values = Samples<
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array
>

/** A picture in which each value but the background's marks an object. */
export interface Instances {
  width: number
  height: number
  background: number
  /** The value of a pixel, by its index. */
  at(i: number): number
  /** Whether the values can only be numbers. Visible colours may be the parts of one thing instead. */
  areNumbers: boolean
}

/** Nobody paints in a level below this, of 255, on black. */
const VISIBLE = 12
/** Rows are skipped, so that at most this many pixels are looked at, and at most one row in four. */
const PROBED_PIXELS = 300_000
const LEAST_STEP = 4
/** A run of one value this short, in pixels, is noise or a smoothed edge; so is one twice as long on a slope. */
const SHORT_RUN = 2
/** The tips of a mask's objects make this share of its runs short at most; smoothed edges make over half of them so. */
const SHORT_SHARE = 0.25
/** In a mask this share of the values fill an area. The shades along a smoothed edge fill none. */
const SOLID_SHARE = 0.75
/** Short runs by which a picture may exceed that share before the rest of it is not worth reading. */
const PATIENCE = 2000

const isBytes = (values: Values): values is Samples =>
  values.data instanceof Uint8Array || values.data instanceof Uint8ClampedArray

function readerOf({ width, height, channels, data }: Values) {
  const [green, blue, alpha] = layoutOf(channels)
  return { width, height, channels, data, green, blue, alpha, base: 256 ** data.BYTES_PER_ELEMENT }
}
type Reader = ReturnType<typeof readerOf>

/** A grey pixel's value, or a colour as one number. NaN for what is not opaque. */
function valueAt({ width, height, channels, data, green, blue, alpha, base }: Reader, pixel: number): number {
  if (channels === 1) return data[pixel] || 0
  const i = Math.max(0, Math.min(width * height - 1, pixel)) * channels
  if (alpha && data[i + alpha] < base - 1) return NaN
  const isGrey = data[i] === data[i + green] && data[i] === data[i + blue]
  return isGrey ? data[i] : base * (1 + data[i] + base * (data[i + green] + base * data[i + blue]))
}

function endOfRun(reader: Reader, value: number, from: number, end: number): number {
  while (from < end && valueAt(reader, from) === value) from++
  return from
}

/** The values in a picture, from the least, if it is made of flat areas with hard edges. */
function flatValues(reader: Reader, at: (i: number) => number): number[] | undefined {
  const { width, height } = reader
  const [seen, solid] = [new Set<number>(), new Set<number>()]
  const step = Math.max(LEAST_STEP, Math.ceil((width * height) / PROBED_PIXELS))
  let excess = 0
  for (let y = 0; y < height && excess < PATIENCE; y += step) {
    for (let i = y * width, end = i + width, before = NaN; i < end;) {
      const start = i
      const value = at(i++)
      if (Number.isNaN(value)) return undefined
      i = endOfRun(reader, value, i, end)
      const isSlope = i < end && (value - before) * (at(i) - value) > 0
      if (value !== 0) excess += +(i - start <= (isSlope ? 2 : 1) * SHORT_RUN) - SHORT_SHARE
      seen.add((before = value))
      const middle = (start + i) >> 1
      if (i - start > SHORT_RUN && at(middle - width) === value && at(middle + width) === value) solid.add(value)
    }
  }
  const isFlat = seen.size === 2 ? excess < PATIENCE : excess < 0 && solid.size >= SOLID_SHARE * seen.size
  return isFlat ? [...seen].sort((a, b) => a - b) : undefined
}

/** Decoded values as levels that can be seen and, if they are a mask of several values, as instances. */
export function levelsOf(values: Values): { samples: Samples; instances?: Instances } {
  const { width, height } = values
  const reader = readerOf(values)
  const at = (i: number) => valueAt(reader, i)
  const rim = [0, 0.5, 1].flatMap((v) =>
    [0, 0.5, 1].map((u) => at(Math.floor(v * (height - 1)) * width + Math.floor(u * (width - 1)))),
  )
  const isMost = (value: number) => rim.filter((other) => other === value).length > rim.length / 2
  const isOnPaint = rim.some((value) => value >= VISIBLE && isMost(value))
  const mayBeMask = !isBytes(values) || (!isOnPaint && rim.some((value) => value < VISIBLE))
  const [background, first, second, third] = (mayBeMask && flatValues(reader, at)) || []
  const areNumbers = first < VISIBLE || (first !== undefined && background <= 0 && !isBytes(values))
  const isOnBlack = background === 0 && isMost(0)
  // Two shades that look alike are a silhouette that was touched up.
  const isMask = areNumbers || (isOnBlack && (third !== undefined || second - first >= VISIBLE))
  const instances = isMask && second !== undefined ? { width, height, background, at, areNumbers } : undefined
  if (!areNumbers) return { samples: isBytes(values) ? values : stretched(values), instances }
  const data = new Uint8Array(width * height)
  for (let i = 0; i < data.length; i++) if (at(i) !== background) data[i] = 255
  return { samples: { width, height, channels: 1, data }, instances }
}

/** The range that the colours use, spread over 0 to 255. */
function stretched(values: Values): Samples {
  const { channels, data } = values
  const [, , alpha] = layoutOf(channels)
  const levels = new Uint8ClampedArray(data.length)
  function spread(first: number, last: number, isAlpha: boolean): void {
    let least = isAlpha ? 0 : Infinity
    let most = -Infinity
    for (let c = first; c <= last; c++) {
      for (let i = c; i < data.length; i += channels) {
        if (data[i] < least && data[i] > -NO_DATA) least = data[i]
        if (data[i] > most && data[i] < NO_DATA) most = data[i]
      }
    }
    const scale = 255 / (most - least)
    for (let c = first; c <= last; c++) {
      for (let i = c; i < data.length; i += channels) levels[i] = (data[i] - least) * scale
    }
  }
  spread(0, (alpha || channels) - 1, false)
  if (alpha) spread(alpha, alpha, true)
  return { ...values, data: levels }
}

/** Maps mark a missing value by infinity or the largest float. */
const NO_DATA = 1e30
