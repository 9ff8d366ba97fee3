export { createMatcher } from './engine/api/matcher.ts'
export { ShapevoteError, type ErrorCode, type Failure } from './errors.ts'
export type * from './types.ts'
