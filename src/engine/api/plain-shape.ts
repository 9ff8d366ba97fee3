import { isGeometry, labelFrom, readGeometry } from '../../input/geometry.ts'
import type { Pixels, Shape } from '../../types.ts'

/** The same shape in the form that crosses to a thread fastest, and free of proxies, getters and spare bytes. */
export function plainShape(shape: Shape): Shape {
  if (isGeometry(shape)) {
    const { kind, paths } = readGeometry(shape)
    const label = labelFrom((shape as { label?: unknown }).label)
    return Object.assign(kind === 'rings' ? { rings: paths } : { strokes: paths }, { label })
  }
  // Any other text, such as a path, is no shape.
  if (typeof shape === 'string') return /^\s*</.test(shape) ? new TextEncoder().encode(shape) : shape
  if (shape instanceof Blob || shape instanceof ArrayBuffer) return shape
  // Sending a view would copy the whole buffer behind it.
  if (shape instanceof Uint8Array) return shape.length < shape.buffer.byteLength ? new Uint8Array(shape) : shape
  const { width, height, data } = Object(shape) as Pixels
  if (ArrayBuffer.isView(data)) return { width, height, data }
  // It is no shape. The engine says so, given a likeness that can be sent.
  const likeness: unknown = Array.isArray(shape) ? [] : Object(shape) === shape ? {} : shape
  return likeness as Shape
}
