import type { Shape } from '../../types.ts'
import type { Connection } from './connection.ts'
import { Engine } from '../engine.ts'
import { perform } from '../operations/operations.ts'
import { plainShape } from '../api/plain-shape.ts'

/** Node runs the engine on the calling thread: starting another would cost more than a whole short job. */
export function connect(): Connection {
  let engine: Engine | undefined = new Engine()
  return {
    call: (name, args, job) => perform(engine!, name, args, job),
    close() {
      engine?.dispose()
      engine = undefined
    },
  }
}

export const prepare = async (shape: Shape): Promise<Shape> => plainShape(shape)
