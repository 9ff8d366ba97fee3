/** The product of two f32 matrices, stored row by row. `columns` is a multiple of 8. */
export function multiply(left: usize, right: usize, out: usize, rows: i32, inner: i32, columns: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 8) {
      let low = f32x4.splat(0)
      let high = low
      for (let k = 0, at = right + 4 * column; k < inner; k++, at += 4 * columns) {
        const factor = v128.load32_splat(left + 4 * (row * inner + k))
        low = f32x4.add(low, f32x4.mul(factor, v128.load(at)))
        high = f32x4.add(high, f32x4.mul(factor, v128.load(at, 16)))
      }
      v128.store(out + 4 * (row * columns + column), low)
      v128.store(out + 4 * (row * columns + column), high, 16)
    }
  }
}
