import { isGeometry, readGeometry } from '../input/geometry.ts'
import type { Shape } from '../types.ts'

/** The same shape in the form that crosses to a thread fastest, and free of proxies, getters and spare bytes. */
export function plainShape(shape: Shape): Shape {
  if (isGeometry(shape)) {
    const { kind, paths } = readGeometry(shape)
    const { label } = shape as { label?: unknown }
    return {
      ...(kind === 'rings' ? { rings: paths } : { strokes: paths }),
      ...(typeof label === 'string' && { label }),
    }
  }
  // Sending a view would copy the whole buffer behind it.
  if (shape instanceof Uint8Array) return shape.length < shape.buffer.byteLength ? new Uint8Array(shape) : shape
  const isPixels = typeof shape === 'object' && shape !== null && 'data' in shape
  return isPixels ? { width: shape.width, height: shape.height, data: shape.data } : shape
}
