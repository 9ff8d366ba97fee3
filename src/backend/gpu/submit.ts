import { isPage, type Page, type Scratch, type Step } from '../backend.ts'
import { wholeWords, type Buffers } from './buffers.ts'
import { GROUPS_A_ROW } from './pipelines.ts'

/** The default alignment of a uniform binding, which leaves room for 64 parameters a step. */
const UNIFORM_BYTES = 256

export interface Submission {
  /** Holds the blocks to read, one after another, once the GPU is done. */
  readable: GPUBuffer
  borrowed: GPUBuffer[]
}

/** Uploads what the steps need, and submits them as one command buffer unless some are long. `pipelines` holds each step's own. */
export function submit(
  device: GPUDevice,
  buffers: Buffers,
  steps: Step[],
  pipelines: GPUComputePipeline[],
  read: Scratch[],
): Submission {
  let encoder = device.createCommandEncoder()
  const scratch = new Map<Scratch, GPUBuffer>()
  const bufferOf = (block: Scratch | Page): GPUBuffer => {
    if (isPage(block)) return buffers.mirror(block)
    let buffer = scratch.get(block)
    if (!buffer) {
      scratch.set(block, (buffer = buffers.borrow('storage', block.bytes)))
      if (block.data) device.queue.writeBuffer(buffer, 0, padded(block.data))
      else encoder.clearBuffer(buffer, 0, wholeWords(block.bytes))
    }
    return buffer
  }

  const uniforms = buffers.borrow('uniform', steps.length * UNIFORM_BYTES)
  const parameters = new Int32Array((steps.length * UNIFORM_BYTES) / 4)
  const bindGroups = steps.map((step, i) => {
    parameters.set(step.parameters, (i * UNIFORM_BYTES) / 4)
    const resources = [
      { buffer: uniforms, offset: i * UNIFORM_BYTES, size: UNIFORM_BYTES },
      ...step.blocks.map((block) => ({ buffer: bufferOf(block) })),
    ]
    const entries = resources.map((resource, binding) => ({ binding, resource }))
    return device.createBindGroup({ layout: pipelines[i].getBindGroupLayout(0), entries })
  })
  device.queue.writeBuffer(uniforms, 0, parameters)

  let pass = encoder.beginComputePass()
  steps.forEach(({ groups, isLong }, i) => {
    if (groups === 0) return
    pass.setPipeline(pipelines[i])
    pass.setBindGroup(0, bindGroups[i])
    pass.dispatchWorkgroups(Math.min(groups, GROUPS_A_ROW), Math.ceil(groups / GROUPS_A_ROW))
    if (!isLong) return
    pass.end()
    device.queue.submit([encoder.finish()])
    encoder = device.createCommandEncoder()
    pass = encoder.beginComputePass()
  })
  pass.end()

  const readable = buffers.borrow('readable', bytesOf(read))
  let offset = 0
  for (const block of read) {
    encoder.copyBufferToBuffer(bufferOf(block), 0, readable, offset, block.bytes)
    offset += block.bytes
  }
  device.queue.submit([encoder.finish()])
  return { readable, borrowed: [uniforms, readable, ...scratch.values()] }
}

export const bytesOf = (blocks: Scratch[]): number => blocks.reduce((sum, { bytes }) => sum + bytes, 0)

function padded({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength)
  if (byteLength % 4 === 0) return bytes
  const longer = new Uint8Array(wholeWords(byteLength))
  longer.set(bytes)
  return longer
}
