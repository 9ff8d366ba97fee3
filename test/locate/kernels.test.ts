import { test } from 'vitest'
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { checkDenseVote, checkEdgeStage, checkFragmentVotes } from './kernel-cases.ts'

const cpu = new CpuBackend(await Heap.create())

test('the edge stage gives what its oracle gives', () => checkEdgeStage(cpu))
test('the dense vote gives what its oracle gives', () => checkDenseVote(cpu))
test('the fragments’ votes are what their oracles give', () => checkFragmentVotes(cpu))
