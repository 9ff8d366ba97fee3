export type ErrorCode =
  | 'invalid-shape'
  | 'empty-shape'
  | 'blank-picture'
  | 'unsupported-format'
  | 'unreadable-file'
  | 'ambiguous-file'
  | 'too-large'
  | 'invalid-option'
  | 'duplicate-id'
  | 'unknown-id'
  | 'empty-library'
  | 'not-a-library'
  | 'library-truncated'
  | 'library-damaged'
  | 'library-too-new'
  | 'gpu-unavailable'
  | 'worker-failed'
  | 'cancelled'
  | 'disposed'
  | 'internal'

/** Every failure of the package. `code` is stable; the message names the cause and the remedy. */
export class ShapevoteError extends Error {
  override readonly name = 'ShapevoteError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** An error as plain data, which survives JSON and the trip from a worker. */
export interface Failure {
  code: ErrorCode
  message: string
}

export function toFailure(error: unknown): Failure {
  if (error instanceof ShapevoteError) return { code: error.code, message: error.message }
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) }
}
