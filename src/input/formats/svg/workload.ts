import { imageSize } from 'image-size'
import { ShapevoteError } from '../../../errors.ts'
import { MAX_TEXT_BYTES } from '../../../limits.ts'

/** A renderer holds three copies of an embedded picture, at four bytes a pixel. */
const MOST_PIXELS = 50_000_000
/** Drawn elements, each copy counted. Node's renderer goes no further. */
const MOST_ELEMENTS = 1_000_000
const MOST_DEPTH = 250
const MOST_EMBEDDED_DRAWINGS = 1000

const REFERENCE = /url\(\s*["']?#([^"')\s]+)/g
const DATA_URL = /^\s*data:([^,]*),/i

interface Element {
  /** Of its own tag, in characters. */
  length: number
  /** Its children and the ids that it refers to. */
  parts: (Element | string)[]
  isUse: boolean
  total?: { elements: number; length: number }
  isOpen?: boolean
}

const tooLarge = (what: string, remedy: string) => new ShapevoteError('too-large', `The SVG file ${what}. ${remedy}`)
const tooMany = () =>
  tooLarge(`draws more than ${MOST_ELEMENTS} elements, or nests them without end`, 'Simplify it, or export it as PNG.')

/** Adds up, tag by tag, what drawing an SVG would take: a small file can ask for any amount. */
export class Workload {
  readonly #top: Element = { length: 0, parts: [], isUse: false }
  readonly #open = [this.#top]
  readonly #byId = new Map<string, Element>()
  readonly #parse: (text: string, workload: Workload) => void
  /** Shared with the drawings embedded in this one. */
  readonly #sums: { pixels: number; elements: number; drawings: number }

  constructor(parse: (text: string, workload: Workload) => void, sums = { pixels: 0, elements: 0, drawings: 0 }) {
    this.#parse = parse
    this.#sums = sums
  }

  get pixels(): number {
    return this.#sums.pixels
  }

  open(name: string, attributes: Record<string, string>, length: number): void {
    const element: Element = { length, parts: [], isUse: name === 'use' }
    if (++this.#sums.elements > MOST_ELEMENTS || this.#open.length > MOST_DEPTH) throw tooMany()
    for (const [key, value] of Object.entries(attributes)) {
      if (key.endsWith('id') && /^(xml:)?id$/.test(key) && !this.#byId.has(value)) this.#byId.set(value, element)
      else if (!key.endsWith('href')) for (const [, id] of value.matchAll(REFERENCE)) element.parts.push(id)
      else if (DATA_URL.test(value)) this.#embed(value)
      else if (name !== 'a' && value.includes('#')) element.parts.push(value.slice(value.indexOf('#') + 1).trim())
    }
    this.#open.at(-1)!.parts.push(element)
    this.#open.push(element)
  }

  close(): void {
    this.#open.pop()
  }

  check(): void {
    const { elements } = this.#totalOf(this.#top, 0)
    if ((this.#sums.elements = Math.max(this.#sums.elements, elements)) > MOST_ELEMENTS) throw tooMany()
  }

  #totalOf(element: Element, depth: number): { elements: number; length: number } {
    if (element.total) return element.total
    const total = { elements: 1, length: element.length }
    element.isOpen = true
    for (const part of element.parts) {
      const next = typeof part === 'string' ? this.#byId.get(part) : part
      // Renderers pass over a mask or a pattern that refers to itself.
      if (!next || (next.isOpen && !element.isUse)) continue
      if (next.isOpen || depth > MOST_DEPTH) throw tooMany()
      const { elements, length } = this.#totalOf(next, depth + 1)
      total.elements += elements
      total.length += length
    }
    if (total.elements > MOST_ELEMENTS || total.length > 2 * MAX_TEXT_BYTES) throw tooMany()
    element.isOpen = false
    return (element.total = total)
  }

  #embed(url: string): void {
    const [head, type] = DATA_URL.exec(url)!
    const plain = url.slice(head.length).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
    const content = /;\s*base64/i.test(type) ? atob(plain) : plain
    if (/^[^<]{0,64}</.test(content) && /svg/i.test(type)) {
      if (++this.#sums.drawings > MOST_EMBEDDED_DRAWINGS) throw tooMany()
      return this.#parse(content, new Workload(this.#parse, this.#sums))
    }
    const bytes = new Uint8Array(content.length)
    for (let i = 0; i < bytes.length; i++) bytes[i] = content.charCodeAt(i)
    const { width, height } = imageSize(bytes)
    if ((this.#sums.pixels += width * height) <= MOST_PIXELS) return
    const found = `embeds a picture of ${width} × ${height} pixels; the limit is ${MOST_PIXELS / 1e6} megapixels in all`
    throw tooLarge(found, 'Scale the picture down, or give it as a file of its own.')
  }
}
