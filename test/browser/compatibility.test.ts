// Older graphics cards offer only WebGPU's compatibility mode, whose limits are lower.
import { expect, onTestFinished, test, vi } from 'vitest'
import { Pipelines } from '../../src/backend/gpu/pipelines.ts'
import { createMatcher } from '../../src/index.ts'
import { backendStatus, inspect } from '../../src/inspect.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'

// The engine runs on this thread, as in Node, so that its device is within reach.
vi.mock('#connect', () => import('../../src/engine/transport/connect-here.ts'))

test('with only a compatibility adapter, every kernel compiles and the GPU passes its checks', async () => {
  const { requestAdapter } = GPU.prototype
  vi.spyOn(GPU.prototype, 'requestAdapter').mockImplementation(async function (options) {
    return options.featureLevel === 'compatibility' ? requestAdapter.call(this, options) : null
  })
  const requested = vi.spyOn(GPUAdapter.prototype, 'requestDevice')
  const matcher = await createMatcher({ backend: 'gpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  const device = await requested.mock.results[0].value
  expect(device.limits.maxComputeInvocationsPerWorkgroup).toBe(128)

  const pipelines = new Pipelines(device)
  const files = Object.keys(import.meta.glob(['../../shaders/**/*.wgsl', '!**/common.wgsl'], { query: '?raw' }))
  expect(files).not.toEqual([])
  await Promise.all(files.map((file) => pipelines.get(/([\w-]+)\.wgsl/.exec(file)[1])))

  await matcher.add(entriesOf(4))
  for (const method of ['cascade', 'sks']) {
    expect((await inspect(matcher, shapeOf(2), { method })).result.matches[0].id).toBe('s2')
  }
  expect((await matcher.locate(shapeOf(2))).found[0].id).toBe('s2')
  expect(await backendStatus(matcher)).toMatchObject({ ranking: 'gpu', gpuFailures: 0 })
  expect(requested).toHaveBeenCalledOnce()
})
