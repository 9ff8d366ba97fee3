// What a matcher promises on every platform. Node and the browser both run it.
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { createMatcher, ShapevoteError } from '../../src/index.ts'
import { entriesOf, shapeOf } from './shapes.ts'

const failsWith = async (promise, code) => {
  const error = await promise.then(
    () => null,
    (thrown) => thrown,
  )
  expect(error).toBeInstanceOf(ShapevoteError)
  expect(error.code).toBe(code)
  return error.message
}

let matcher
beforeEach(async () => {
  matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entriesOf(12))
})
afterEach(() => matcher.dispose())

const ids = async () => (await matcher.list()).map(({ id }) => id)

describe('matching', () => {
  test.each(['cascade', 'sks'])('a stored shape finds itself under %s', async (method) => {
    const { label, matches } = await matcher.match(shapeOf(3), { method, k: 2 })
    expect(label).toBe('l3')
    expect(matches).toHaveLength(2)
    expect(matches[0].score).toBeCloseTo(1, 2)
  })

  test.each(['cascade', 'sks'])('distinct lists the best of each label first under %s', async (method) => {
    const all = (await matcher.match(shapeOf(3), { method, k: 12 })).matches.map(({ id }) => id)
    await matcher.relabel(all.map((id, i) => ({ id, label: i < 4 ? 'near' : 'far' })))
    const { matches } = await matcher.match(shapeOf(3), { method, k: 4, distinct: true })
    expect(matches.map(({ id }) => id)).toEqual([all[0], all[4], all[1], all[2]])
  })

  test('an empty library, or one wholly excluded, names nothing', async () => {
    expect(await matcher.match(shapeOf(3), { exclude: await ids() })).toMatchObject({ label: null, matches: [] })
    await matcher.remove(await ids())
    expect(await matcher.match(shapeOf(3))).toEqual({ label: null, confidence: 0, matches: [], visible: 1 })
  })

  test('a batch equals single queries, and a bad shape spoils only its own result', async () => {
    const progress = []
    const onProgress = (...news) => progress.push(news)
    const results = await matcher.matchMany([shapeOf(1), { points: [] }, shapeOf(40)], { onProgress })
    expect(results[0]).toEqual(await matcher.match(shapeOf(1)))
    expect(results[1]).toMatchObject({ label: null, matches: [], error: { code: 'empty-shape' } })
    expect(results[2]).toEqual(await matcher.match(shapeOf(40)))
    expect(progress.at(-1)).toEqual([3, 3])
  })

  test('what read finds matches as its source does', async () => {
    const { shape } = await matcher.read(shapeOf(40))
    expect(await matcher.match(shape)).toEqual(await matcher.match(shapeOf(40)))
  })

  test('matchLibrary and distances skip removed shapes and keep the order of list', async () => {
    await matcher.remove(['s0', 's5'])
    const kept = await ids()
    expect((await matcher.matchLibrary()).map(({ matches }) => matches[0].id)).toEqual(kept)
    const others = await matcher.matchLibrary({ leaveOneOut: true, k: 99 })
    others.forEach(({ matches }, i) => expect(matches.map(({ id }) => id).sort()).toEqual(kept.toSpliced(i, 1).sort()))

    const { ids: rows, values } = await matcher.distances()
    expect(rows).toEqual(kept)
    const { matches } = await matcher.match(shapeOf(7), { rerank: false, k: 99 })
    for (const { id, score } of matches) {
      expect(values[kept.indexOf('s7') * kept.length + kept.indexOf(id)]).toBeCloseTo(1 - score, 2)
    }
  })

  test.each([
    { k: 0 },
    { k: 1.5 },
    { method: 'magic' },
    { rotation: NaN },
    { mirror: 'no' },
    { exclude: 's1' },
    { rotate: 45 },
  ])('refuses the option %o by name', async (options) => {
    expect(await failsWith(matcher.match(shapeOf(1), options), 'invalid-option')).toContain(Object.keys(options)[0])
  })

  test.each([{ libary: new Uint8Array(4) }, new Uint8Array(4), new Blob([]), 'x.shapevote', [], null])(
    'createMatcher refuses %o, and does not open an empty library',
    async (options) => {
      expect(await failsWith(createMatcher(options), 'invalid-option')).toContain('library')
    },
  )

  test.each([{}, { stretch: true }])('stored shapes match as their outlines do, with %o', async (options) => {
    const [stored] = await matcher.matchLibrary(options)
    expect(stored).toEqual(await matcher.match(shapeOf(0), options))
  })

  test.each(['stretch', 'size'])('distances refuses %s, which it could only ignore', async (name) => {
    expect(await failsWith(matcher.distances({ [name]: true }), 'invalid-option')).toContain(name)
  })

  test('a shape with a scale is kept in millimetres', async () => {
    const shape = {
      points: [
        [0, 0],
        [90, 0],
        [0, 40],
      ],
    }
    await matcher.add([{ id: 'wedge', shape, perMm: 10 }])
    const [{ shape: stored }] = await matcher.get(['wedge'])
    expect(Math.max(...stored.rings[0].flat())).toBeCloseTo(9, 2)
    expect((await matcher.match(shape)).matches[0].pose.scale).toBeCloseTo(10, 2)
    await failsWith(matcher.add([{ id: 'other', shape, perMm: 0 }]), 'invalid-option')
  })

  test.each([null, 'apple.png', () => {}, { points: [[0, NaN]] }])('refuses %s as a shape', async (shape) => {
    await failsWith(matcher.match(shape), 'invalid-shape')
    expect((await matcher.matchMany([shape, shapeOf(1)])).map(({ error }) => error?.code)).toEqual([
      'invalid-shape',
      undefined,
    ])
  })

  test('takes shapes and options that a framework has wrapped in proxies', async () => {
    const shape = new Proxy(shapeOf(3), {})
    const { matches } = await new Proxy(matcher, {}).match(shape, { exclude: new Proxy(['s3'], {}) })
    expect(matches).toEqual((await matcher.match(shapeOf(3), { exclude: ['s3'] })).matches)
  })
})

describe('changing the library', () => {
  test('one bad shape adds nothing, unless asked to skip it', async () => {
    const entries = [...entriesOf(2, 20), { id: 'bad', shape: { points: [] } }]
    expect(await failsWith(matcher.add(entries), 'empty-shape')).toContain('"bad"')
    expect(await ids()).toHaveLength(12)
    const { added, failed } = await matcher.add(entries, { skipBad: true })
    expect([added.length, failed[0].id, matcher.size]).toEqual([2, 'bad', 14])
  })

  test('refuses repeated ids and too many shapes without reading any', async () => {
    const unread = (id) => ({ id, shape: null })
    await failsWith(matcher.add([unread('s1')]), 'duplicate-id')
    await failsWith(matcher.add([unread('new'), unread('new')]), 'duplicate-id')
    await failsWith(matcher.add(Array.from({ length: 250_000 }, (_, i) => unread(`${i}`))), 'too-large')
  })

  test('of two overlapping adds of one id, the first wins', async () => {
    const outcomes = await Promise.allSettled([matcher.add(entriesOf(1, 20)), matcher.add(entriesOf(1, 20))])
    expect([outcomes[0].status, outcomes[1].reason.code, matcher.size]).toEqual(['fulfilled', 'duplicate-id', 13])
  })

  test('a label is the given one, the file’s, the fallback or the id', async () => {
    const file = new Blob(['{"label": "own", "points": [[0, 0], [9, 0], [0, 5]]}'])
    const { added } = await matcher.add([
      { id: 'a', label: 'given', shape: file },
      { id: 'b', fallbackLabel: 'fallback', shape: file },
      { id: 'c', fallbackLabel: 'fallback', shape: shapeOf(30) },
      { id: 'd', shape: shapeOf(31) },
    ])
    expect(added.map(({ label }) => label)).toEqual(['given', 'own', 'fallback', 'd'])
  })

  test('an unknown id removes and relabels nothing', async () => {
    await failsWith(matcher.remove(['s1', 'nobody']), 'unknown-id')
    const renamed = { id: 's1', label: 'new' }
    await failsWith(matcher.relabel([renamed, { id: 'nobody', label: 'x' }]), 'unknown-id')
    expect(await matcher.get(['s1'])).toMatchObject([{ id: 's1', label: 'l1' }])
    await matcher.relabel([renamed])
    expect((await matcher.match(shapeOf(1))).label).toBe('new')
  })

  test('answers are the same after the slots of removed shapes are reclaimed', async () => {
    const before = await matcher.match(shapeOf(40), { rerank: false })
    const extra = entriesOf(300, 100)
    await matcher.add(extra)
    await matcher.remove(extra.map(({ id }) => id))
    expect(await matcher.match(shapeOf(40), { rerank: false })).toEqual(before)
    expect(matcher.size).toBe(12)
  })

  test('a saved library answers alike, and the caller’s buffers are left alone', async () => {
    await matcher.remove(['s2'])
    const bytes = await matcher.save()
    const copy = bytes.slice()
    const reopened = await createMatcher({ library: bytes, backend: 'cpu' })
    expect(bytes).toEqual(copy)
    bytes.fill(0)
    const query = shapeOf(40)
    expect(await reopened.match(query)).toEqual(await matcher.match(query))
    expect(query).toEqual(shapeOf(40))
    expect(reopened.size).toBe(11)
    await reopened.dispose()
    await failsWith(createMatcher({ library: copy.subarray(0, 100) }), 'library-truncated')
  })
})

describe('faults', () => {
  test.each([0, 0.5, 0.8])('an add cancelled at %f of its progress is whole or absent', async (share) => {
    const before = await matcher.match(shapeOf(40))
    const controller = new AbortController()
    const onProgress = (done, total) => done > share * total && controller.abort()
    const error = await matcher.add(entriesOf(300, 100), { onProgress, signal: controller.signal }).then(
      () => null,
      (thrown) => thrown,
    )
    if (share < 0.8) expect(error?.code).toBe('cancelled')
    expect([matcher.size, (await ids()).length]).toEqual(error ? [12, 12] : [312, 312])
    if (error) expect(await matcher.match(shapeOf(40))).toEqual(before)
  })

  test('a match during an add sees all of it or none', async () => {
    const adding = matcher.add(entriesOf(100, 100))
    const counts = new Set()
    while (matcher.size === 12) {
      counts.add((await matcher.match(shapeOf(1), { k: Infinity })).matches.length)
      await new Promise((resolve) => setTimeout(resolve))
    }
    await adding
    expect([...counts].filter((count) => count !== 112)).toEqual([12])
  })

  test('a timer can cancel a batch, and a job that waits behind it', async () => {
    const shapes = Array(100_000).fill(shapeOf(1))
    const first = new AbortController()
    const running = matcher.matchMany(shapes, { signal: first.signal })
    await failsWith(matcher.add(entriesOf(1, 20), { signal: AbortSignal.timeout(30) }), 'cancelled')
    first.abort()
    await failsWith(running, 'cancelled')
    await failsWith(matcher.match(shapeOf(1), { signal: first.signal }), 'cancelled')
    expect(await ids()).toHaveLength(12)
  })

  test('dispose ends what is running and refuses what comes later', async () => {
    const running = [matcher.add(entriesOf(200, 100)), matcher.matchLibrary()].map((job) => failsWith(job, 'disposed'))
    await matcher.dispose()
    await Promise.all(running)
    await failsWith(matcher.match(shapeOf(1)), 'disposed')
    await failsWith(matcher.save(), 'disposed')
  })
})
