/** Puts `key` in place of the smallest of a min-heap. */
function replaceSmallest(heap: usize, size: i32, key: u32): void {
  let at = 0
  for (let child = 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && load<u32>(heap + 4 * child, 4) < load<u32>(heap + 4 * child)) child++
    const below = load<u32>(heap + 4 * child)
    if (below >= key) break
    store<u32>(heap + 4 * at, below)
    at = child
  }
  store<u32>(heap + 4 * at, key)
}

/** The first index from `i` on whose key is at least `floor`, or `count`. */
function nextAtLeast(keys: usize, i: i32, count: i32, floor: u32): i32 {
  const floors = i32x4.splat(floor)
  for (; i < count; i += 8) {
    const low = i32x4.ge_u(v128.load(keys + 4 * i), floors)
    const high = i32x4.ge_u(v128.load(keys + 4 * i, 16), floors)
    const found = i16x8.bitmask(i16x8.narrow_i32x4_s(low, high))
    if (found) return min(i + ctz(found), count)
  }
  return count
}

function selectRow(keys: usize, chosen: usize, count: i32, keep: i32): void {
  // `chosen` serves as a heap of the best keys, until the least of them is known.
  memory.fill(chosen, 0, 4 * keep)
  for (let i = 0; load<u32>(chosen) < u32.MAX_VALUE; i++) {
    i = nextAtLeast(keys, i, count, load<u32>(chosen) + 1)
    if (i == count) break
    replaceSmallest(chosen, keep, load<u32>(keys + 4 * i))
  }
  const floor = max<u32>(load<u32>(chosen), 1)
  let ties = 0
  for (let i = 0; i < keep; i++) ties += i32(load<u32>(chosen + 4 * i) == floor)

  memory.fill(chosen, 255, 4 * keep)
  for (let i = nextAtLeast(keys, 0, count, floor); i < count; i = nextAtLeast(keys, i + 1, count, floor)) {
    if (load<u32>(keys + 4 * i) == floor && ties-- <= 0) continue
    store<i32>(chosen, i)
    chosen += 4
  }
}

/** See `selectStep` for the contract. `select` itself is a built-in name here. */
export function selectBest(keys: usize, chosen: usize, queries: i32, count: i32, keep: i32): void {
  for (let q = 0; q < queries; q++) selectRow(keys + 4 * q * count, chosen + 4 * q * keep, count, keep)
}
