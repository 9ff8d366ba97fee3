import { connect, prepare } from '#connect'
import { ShapevoteError, toFailure } from '../../errors.ts'
import { unlessAborted } from '../../queue.ts'
import type { Matcher, Shape } from '../../types.ts'
import { PREPARING, type Job, type Parcel } from '../job.ts'
import type { Operations } from '../operations/operations.ts'
import { check } from './options.ts'

type Name = keyof Operations
type Arguments<N extends Name> = Parameters<Operations[N]> extends [unknown, unknown, ...infer Rest] ? Rest : never
type Result<N extends Name> = Awaited<ReturnType<Operations[N]>>

export interface Hooks {
  signal?: AbortSignal
  onProgress?: (...news: never[]) => void
  onPrepare?: (...news: never[]) => void
  /** The shapes of a batch, which the engine takes a few at a time. */
  shapes?: readonly Shape[]
}

/** Where a matcher keeps its client, for the other entry points. */
export const CLIENT = Symbol.for('shapevote.client')

const disposed = () => new ShapevoteError('disposed', 'This matcher has been disposed. Create another.')
const cancelled = (cause: unknown) => new ShapevoteError('cancelled', 'Cancelled by its signal.', { cause })

const toParcel = (shape: Shape): Promise<Parcel> =>
  prepare(shape).then(
    (prepared) => ({ shape: prepared }),
    (error) => ({ error: toFailure(error) }),
  )

/** The caller's end of an engine: signals, callbacks and disposal, the same on every platform. */
export function createClient() {
  const connection = connect()
  const running = new Set<AbortController>()
  let isDisposed = false

  async function call<N extends Name>(name: N, args: Arguments<N>, hooks: Hooks = {}): Promise<Result<N>> {
    const { signal, onProgress, onPrepare, shapes = [] } = hooks
    if (isDisposed) throw disposed()
    check('signal', signal, !signal || typeof signal.addEventListener === 'function', 'an AbortSignal')
    check('onProgress', onProgress, !onProgress || typeof onProgress === 'function', 'a function')
    check('onPrepare', onPrepare, !onPrepare || typeof onPrepare === 'function', 'a function')
    if (signal?.aborted) throw cancelled(signal.reason)

    const controller = new AbortController()
    const cancel = () => controller.abort(cancelled(signal!.reason))
    const job: Job = {
      signal: controller.signal,
      take: (from, to) => Promise.all(Array.from(shapes.slice(from, to), toParcel)),
      report(...news) {
        try {
          if (job.signal.aborted) return
          if (news[0] === PREPARING) onPrepare?.(...(news.slice(1) as never[]))
          else onProgress?.(...(news as never[]))
        } catch (error) {
          controller.abort(error)
        }
      },
    }
    running.add(controller)
    signal?.addEventListener('abort', cancel)
    try {
      const answer = connection.call(name, args, job) as Promise<Result<N>>
      // Only the engine knows whether a cancelled `add` was already complete.
      return await (name === 'add' ? answer : unlessAborted(answer, job.signal))
    } catch (error) {
      job.signal.throwIfAborted()
      if (error instanceof ShapevoteError) throw error
      throw new ShapevoteError('internal', toFailure(error).message, { cause: error })
    } finally {
      running.delete(controller)
      signal?.removeEventListener('abort', cancel)
    }
  }

  return {
    /** How many shapes the library holds. Whoever calls an operation that changes that keeps it true. */
    size: 0,
    call,
    prepare: (shape: Shape): Promise<Shape> => (isDisposed ? Promise.reject(disposed()) : prepare(shape)),
    dispose(): void {
      isDisposed = true
      for (const controller of running) controller.abort(disposed())
      connection.close()
    },
  }
}

export type Client = ReturnType<typeof createClient>

export const clientOf = (matcher: Matcher): Client => (matcher as Matcher & { [CLIENT]: Client })[CLIENT]
