/** Copies the rows whose numbers are at `indexes`. A row's bytes are a multiple of 64. */
export function gatherRows(
  source: usize,
  stride: usize,
  bytes: usize,
  indexes: usize,
  count: usize,
  target: usize,
): void {
  for (let row: usize = 0; row < count; row++) {
    const from = source + <usize>load<u32>(indexes + row * 4) * stride;
    const to = target + row * bytes;
    for (let at: usize = 0; at < bytes; at += 64) {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at, v128.load(from + at, 16), 16);
      v128.store(to + at, v128.load(from + at, 32), 32);
      v128.store(to + at, v128.load(from + at, 48), 48);
    }
  }
}

/** Adds to each row of the target `each` rows of the source, whose numbers are at `indexes`. */
export function addRows(
  source: usize,
  bytes: usize,
  indexes: usize,
  each: usize,
  target: usize,
  stride: usize,
  rows: usize,
): void {
  for (let index: usize = 0; index < rows * each; index++) {
    const from = source + <usize>load<u32>(indexes + index * 4) * bytes;
    const to = target + (index / each) * stride;
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(from + at)));
  }
}

/** For each row, the first column that holds its largest value. It has four columns or more. */
export function bestColumns(source: usize, stride: usize, rows: usize, columns: usize, target: usize): void {
  const lastFour = columns * 4 - 16;
  for (let row: usize = 0; row < rows; row++) {
    const values = source + row * stride;
    let best = v128.load(values + lastFour);
    for (let at: usize = 0; at < lastFour; at += 16) best = f32x4.pmax(best, v128.load(values + at));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2));
    let at: usize = 0;
    while (at < lastFour && !v128.any_true(f32x4.eq(best, v128.load(values + at)))) at += 16;
    at = min(at, lastFour);
    store<u32>(target + row * 4, <u32>at / 4 + (ctz(i32x4.bitmask(f32x4.eq(best, v128.load(values + at)))) & 3));
  }
}
