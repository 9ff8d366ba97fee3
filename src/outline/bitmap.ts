/** A binary picture, 32 pixels to a word, the lowest bit leftmost. Pixel (x, y) covers x to x + 1 and y to y + 1. */
export class Bitmap {
  /** V8 drops the compiled code for a class at any full collection that finds no instance, as after each large picture. */
  static readonly resident = new Bitmap(1, 1)
  readonly width: number
  readonly height: number
  /** Words a row. */
  readonly stride: number
  readonly bits: Int32Array

  constructor(width: number, height: number) {
    this.width = width
    this.height = height
    this.stride = Math.ceil(width / 32)
    this.bits = new Int32Array(this.stride * height)
  }

  /** False outside the picture. */
  has(x: number, y: number): boolean {
    if (x >>> 0 >= this.width || y >>> 0 >= this.height) return false
    return ((this.bits[y * this.stride + (x >> 5)] >>> x) & 1) === 1
  }

  set(x: number, y: number): void {
    this.bits[y * this.stride + (x >> 5)] |= 1 << x
  }

  /** Replaces up to 31 pixels of a row by the lowest bits of a number. */
  write(x: number, y: number, pixels: number, count: number): void {
    const i = y * this.stride + (x >> 5)
    const all = (1 << count) - 1
    this.bits[i] = (this.bits[i] & ~(all << x)) | (pixels << x)
    if ((x & 31) + count > 32) this.bits[i + 1] = (this.bits[i + 1] & ~(all >>> -x)) | (pixels >>> -x)
  }

  /** How many pixels are set. */
  count(): number {
    let count = 0
    for (let word of this.bits) for (; word !== 0; word &= word - 1) count++
    return count
  }

  /** Fills rings even-odd, by pixel centres. They must lie inside the picture, which must be empty. */
  fill(rings: readonly Float64Array[]): this {
    const { bits, stride } = this
    for (const ring of rings) {
      for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
        const slope = (ring[i] - ring[j]) / (ring[i + 1] - ring[j + 1])
        const end = Math.round(Math.max(ring[i + 1], ring[j + 1]))
        for (let y = Math.round(Math.min(ring[i + 1], ring[j + 1])); y < end; y++) {
          const x = Math.round(ring[j] + slope * (y + 0.5 - ring[j + 1]))
          bits[y * stride + (x >> 5)] ^= 1 << x
        }
      }
    }
    // Each crossing marked one bit; a running exclusive-or turns the marks into spans.
    for (let i = 0, carry = 0; i < bits.length; i++) {
      let word = bits[i]
      for (let shift = 1; shift < 32; shift *= 2) word ^= word << shift
      bits[i] = word ^= carry
      carry = word >> 31
    }
    return this
  }

  /** Sets the pixels that a path passes through. It must lie inside the picture. */
  draw(path: Float64Array, closed: boolean): this {
    for (let i = closed ? 0 : 2, j = closed ? path.length - 2 : 0; i < path.length; j = i, i += 2) {
      const dx = path[i] - path[j]
      const dy = path[i + 1] - path[j + 1]
      const steps = Math.floor(Math.max(Math.abs(dx), Math.abs(dy))) + 1
      for (let s = 0; s <= steps; s++) this.set((path[j] + (dx * s) / steps) | 0, (path[j + 1] + (dy * s) / steps) | 0)
    }
    return this
  }

  /** Grows the set pixels by a disc. They must keep `radius` pixels away from the left and right edges. */
  dilate(radius: number): this {
    const { bits, stride } = this
    const n = bits.length
    const widened = bits.slice()
    for (let dy = Math.floor(radius), reach = 0; dy >= 0; dy--) {
      for (; (reach + 1) ** 2 + dy * dy <= radius * radius; reach++) {
        for (let i = 0, before = 0; i < n; i++) {
          const word = widened[i]
          widened[i] |= (word << 1) | (word >>> 1) | (before >>> 31) | (i + 1 < n ? widened[i + 1] << 31 : 0)
          before = word
        }
      }
      const shift = dy * stride
      for (let i = shift; i < n; i++) {
        bits[i] |= widened[i - shift]
        bits[i - shift] |= widened[i]
      }
    }
    return this
  }

  /** Shrinks the set pixels by a disc. They must not touch an edge. */
  erode(radius: number): this {
    return this.#invert().dilate(radius).#invert()
  }

  #invert(): this {
    for (let i = 0; i < this.bits.length; i++) this.bits[i] = ~this.bits[i]
    return this
  }
}
