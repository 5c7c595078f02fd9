import { addProduct } from "../../../operators/parser/kernel/lanes";

/** A few source rows at a time, so that reads and writes both stay within a few cache lines. */
export function transpose(source: usize, stride: i32, rows: i32, columns: i32, target: usize, targetStride: i32): void {
  for (let first = 0; first < rows; first += 16) {
    const last = min(rows, first + 16);
    for (let column = 0; column < columns; column++) {
      let from = source + first * stride + column * 4;
      let to = target + column * targetStride + first * 4;
      for (let row = first; row < last; row++, from += stride, to += 4) store<f32>(to, load<f32>(from));
    }
  }
}

/** Zeroes a share of the values and scales up the rest. The same seed drops the same ones. */
export function dropOut(source: usize, target: usize, count: usize, share: f32, seed: i32): void {
  const threshold = i32x4.splat(<i32>(share * 4294967296.0));
  const scale = f32x4.splat(1 / (1 - share));
  let random = i32x4.mul(i32x4.splat(seed | 1), i32x4(0x2545f491, 0x5bd1e995, 0x27d4eb2f, 0x165667b1));
  for (let at: usize = 0; at < count * 4; at += 16) {
    random = v128.xor(random, i32x4.shl(random, 13));
    random = v128.xor(random, i32x4.shr_u(random, 17));
    random = v128.xor(random, i32x4.shl(random, 5));
    v128.store(target + at, v128.and(i32x4.ge_u(random, threshold), f32x4.mul(scale, v128.load(source + at))));
  }
}

function movingAverage(address: usize, value: v128, pace: f32): v128 {
  const before = v128.load(address);
  const after = addProduct(before, f32x4.splat(pace), f32x4.sub(value, before));
  v128.store(address, after);
  return after;
}

/** One step of AdamW, which also clears the gradients. Warming up the rate stands in for its bias correction. */
export function adamStep(
  values: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  count: usize,
  rate: f32,
  decay: f32,
): void {
  const kept = f32x4.splat(1 - rate * decay);
  for (let at: usize = 0; at < count * 4; at += 16) {
    const gradient = v128.load(gradients + at);
    const mean = inline.always(movingAverage(means + at, gradient, 0.1));
    const square = inline.always(movingAverage(squares + at, f32x4.mul(gradient, gradient), 0.02));
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-4)));
    v128.store(values + at, addProduct(f32x4.mul(kept, v128.load(values + at)), f32x4.splat(-rate), step));
    v128.store(gradients + at, f32x4.splat(0));
  }
}
