import { addProduct, sigmoid, sumOfLanes } from "../../../operators/parser/kernel/lanes";

/** x · Φ(x), in place, by the usual tanh approximation. */
export function gelu(values: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    const x = v128.load(values + at);
    const slope = addProduct(f32x4.splat(1.5957691), f32x4.splat(0.0713548), f32x4.mul(x, x));
    v128.store(values + at, f32x4.mul(x, inline.always(sigmoid(f32x4.mul(x, slope)))));
  }
}

/** values = layerNorm(values + added) */
export function addAndNormalise(
  values: usize,
  added: usize,
  rows: usize,
  width: usize,
  gain: usize,
  bias: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows * bytes; row += bytes) {
    let sums = f32x4.splat(0);
    let squares = f32x4.splat(0);
    for (let at = row; at < row + bytes; at += 16) {
      const value = f32x4.add(v128.load(values + at), v128.load(added + at));
      v128.store(values + at, value);
      sums = f32x4.add(sums, value);
      squares = addProduct(squares, value, value);
    }
    const mean = sumOfLanes(sums) / <f32>width;
    const scale = f32x4.splat(1 / sqrt(sumOfLanes(squares) / <f32>width - mean * mean));
    for (let at: usize = 0; at < bytes; at += 16) {
      const standard = f32x4.mul(scale, f32x4.sub(v128.load(values + row + at), f32x4.splat(mean)));
      v128.store(values + row + at, addProduct(v128.load(bias + at), v128.load(gain + at), standard));
    }
  }
}
