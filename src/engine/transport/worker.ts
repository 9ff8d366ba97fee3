// The script of every worker: the one that holds a browser's engine, and the helpers of a pool.
import { expose, transfer, wrap } from 'comlink'
import { joinParent } from '#platform/threads'
import { ShapevoteError, toFailure } from '../../errors.ts'
import { Engine } from '../engine.ts'
import { perform } from '../operations/operations.ts'
import type { ParentSide, WorkerSide } from './remote.ts'

const engine = new Engine()
const running = new Map<number, AbortController>()
const endpoint = joinParent()
const parent = wrap<ParentSide>(endpoint)

const worker: WorkerSide = {
  async call(id, name, args) {
    const controller = new AbortController()
    running.set(id, controller)
    try {
      const result = await perform(engine, name, args, {
        signal: controller.signal,
        report: (...news) => void parent.report(id, news),
        take: (from, to) => parent.take(id, from, to),
      })
      // A saved library or a distance matrix is large, and made for the caller alone.
      const large = result instanceof Uint8Array ? result : (result as { values?: unknown } | undefined)?.values
      return ArrayBuffer.isView(large) ? transfer(result, [large.buffer]) : result
    } catch (error) {
      throw toFailure(error)
    } finally {
      running.delete(id)
    }
  },
  cancel: (id) => running.get(id)?.abort(new ShapevoteError('cancelled', 'Cancelled.')),
}

expose(worker, endpoint)
