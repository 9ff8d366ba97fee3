import { expose, wrap } from 'comlink'
import { startThread } from '#platform/threads'
import { ShapevoteError, type Failure } from '../../errors.ts'
import type { Connection } from './connection.ts'
import type { Job, Parcel } from '../job.ts'

/** What a worker offers. It rejects with a `Failure`, since comlink would strip an Error of its code. */
export interface WorkerSide {
  call(job: number, name: string, args: unknown[]): Promise<unknown>
  cancel(job: number): void
}

/** What its parent offers in return. Both share one channel, so progress never arrives after its result. */
export interface ParentSide {
  report(job: number, news: unknown[]): void
  take(job: number, from: number, to: number): Promise<Parcel[]>
}

const REMEDY =
  'Reload the page, or create the matcher again. If it never starts, see that worker.js is served beside the package ' +
  "and that the content security policy allows it; before Vite 8, set optimizeDeps.exclude to ['shapevote']."

function revive(thrown: Failure | Error): ShapevoteError {
  return new ShapevoteError(thrown instanceof Error ? 'internal' : thrown.code, thrown.message)
}

/** An engine on a thread of its own. Once that dies, every call fails with the cause. */
export function connectToThread(): Connection {
  const running = new Map<number, { job: Job; reject(error: unknown): void }>()
  let lastId = 0
  let death: ShapevoteError | undefined

  const thread = start(die)
  function die(cause: string): void {
    death ??= failure(cause)
    for (const { reject } of running.values()) reject(death)
    thread.stop()
  }

  const worker = wrap<WorkerSide>(thread.endpoint)
  const parent: ParentSide = {
    report: (id, news) => running.get(id)?.job.report(...news),
    take: (id, from, to) => running.get(id)!.job.take(from, to),
  }
  expose(parent, thread.endpoint)

  async function call(name: string, args: unknown[], job: Job): Promise<unknown> {
    if (death) throw death
    const id = ++lastId
    const cancel = () => void worker.cancel(id)
    job.signal.addEventListener('abort', cancel)
    thread.hold(true)
    try {
      return await new Promise((resolve, reject) => {
        running.set(id, { job, reject })
        worker.call(id, name, args).then(resolve, (thrown) => reject(revive(thrown)))
      })
    } finally {
      job.signal.removeEventListener('abort', cancel)
      running.delete(id)
      thread.hold(running.size > 0)
    }
  }
  return { call, close: () => die('it was closed') }
}

const failure = (cause: string): ShapevoteError =>
  new ShapevoteError('worker-failed', `The matcher's worker has stopped (${cause}). ${REMEDY}`)

function start(onDeath: (cause: string) => void): ReturnType<typeof startThread> {
  try {
    return startThread(onDeath)
  } catch (error) {
    throw failure(String(error))
  }
}
