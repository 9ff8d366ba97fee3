import { expect } from 'vitest'
import { backendStatus } from '../../src/inspect.ts'

/** The result of `work`, which the GPU must have answered: a matcher quietly uses the CPU where its GPU fails or differs. */
export async function onGpu(matcher, work) {
  const before = await backendStatus(matcher)
  const result = await work()
  const after = await backendStatus(matcher)
  expect(after.gpuFailures, after.reason).toBe(0)
  expect(after.gpuRuns).toBeGreaterThan(before.gpuRuns)
  return result
}
