// Arithmetic on rows of f32, four lanes at a time. Every length is in bytes and a multiple of 16.

export const ones = memory.data(1024, 16);
fill(ones, f32x4.splat(1), 1024);

export function at(row: usize, index: i32): f32 {
  return load<f32>(row + ((<usize>index) << 2));
}

export function put(row: usize, index: i32, value: f32): void {
  store<f32>(row + ((<usize>index) << 2), value);
}

export function raise(row: usize, index: i32, step: f32): void {
  const cell = row + ((<usize>index) << 2);
  store<f32>(cell, load<f32>(cell) + step);
}

export function fill(row: usize, value: v128, bytes: usize): void {
  for (let lane: usize = 0; lane < bytes; lane += 16) v128.store(row + lane, value);
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function sum(row: usize, bytes: usize): f32 {
  let sums = f32x4.splat(0);
  for (let lane: usize = 0; lane < bytes; lane += 16) sums = f32x4.add(sums, v128.load(row + lane));
  return sumOfLanes(sums);
}

export function scale(row: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  for (let lane: usize = 0; lane < bytes; lane += 16) v128.store(row + lane, f32x4.mul(v128.load(row + lane), factors));
}

/** target += factor · source */
export function addScaled(target: usize, source: usize, factor: f32, bytes: usize): void {
  const factors = f32x4.splat(factor);
  for (let lane: usize = 0; lane < bytes; lane += 16) {
    v128.store(target + lane, f32x4.add(v128.load(target + lane), f32x4.mul(v128.load(source + lane), factors)));
  }
}

/** target = Σ_i weights[i] · (rows[i] + smoothing). Taking four rows a pass saves three in four stores. */
export function blend(
  target: usize,
  rows: usize,
  bytes: usize,
  weights: usize,
  weightBytes: usize,
  smoothing: f32,
): void {
  fill(target, f32x4.splat(smoothing * sum(weights, weightBytes)), bytes);
  for (let weight = weights; weight < weights + weightBytes; weight += 16, rows += 4 * bytes) {
    const first = v128.load32_splat(weight, 0);
    const second = v128.load32_splat(weight, 4);
    const third = v128.load32_splat(weight, 8);
    const fourth = v128.load32_splat(weight, 12);
    for (let lane: usize = 0; lane < bytes; lane += 16) {
      const cell = rows + lane;
      const upper = f32x4.add(f32x4.mul(v128.load(cell), first), f32x4.mul(v128.load(cell + bytes), second));
      const lower = f32x4.add(
        f32x4.mul(v128.load(cell + 2 * bytes), third),
        f32x4.mul(v128.load(cell + 3 * bytes), fourth),
      );
      v128.store(target + lane, f32x4.add(v128.load(target + lane), f32x4.add(upper, lower)));
    }
  }
}
