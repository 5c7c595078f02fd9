// Matrix products in 16-bit integers, since gradients need more digits than the parser's bytes have. Each row of the
// left matrix and each column of the right is scaled to the length below, so by Cauchy-Schwarz no sum can overflow.
import { addProduct, rounded, sumOfLanes } from "../../../operators/parser/kernel/lanes";

const LENGTH: f32 = 32000;
const TINY: f32 = 1e-24;
const BLOCK_ROWS: usize = 32;
const MAX_DEPTH: usize = 4096;
/** A panel is 16 columns, stored as one 64-byte line for each two rows. */
const LINE: usize = 64;

const block = memory.data(<i32>(BLOCK_ROWS * MAX_DEPTH * 2), 16);
const blockScales = memory.data(<i32>(BLOCK_ROWS * 4), 16);

/** Writes a right-hand matrix as its column scales and then its panels, with zero rows up to a multiple of 8. */
export function pack(source: usize, stride: usize, depth: usize, columns: usize, packed: usize): void {
  const width = columns * 4;
  const panelBytes = ((depth + 7) & ~7) * 32;
  memory.fill(packed, 0, width);
  for (let row: usize = 0; row < depth; row++) {
    for (let at: usize = 0; at < width; at += 16) {
      const value = v128.load(source + row * stride + at);
      v128.store(packed + at, addProduct(v128.load(packed + at), value, value));
    }
  }
  for (let at: usize = 0; at < width; at += 4) store<f32>(packed + at, LENGTH / sqrt(load<f32>(packed + at) + TINY));
  for (let row: usize = 0; row * 32 < panelBytes; row += 2) {
    for (let at: usize = 0; at < width; at += 16) {
      const factor = v128.load(packed + at);
      const even = row < depth ? rounded(v128.load(source + row * stride + at), factor) : i32x4.splat(0);
      const odd = row + 1 < depth ? rounded(v128.load(source + (row + 1) * stride + at), factor) : i32x4.splat(0);
      const target = packed + width + (at / LINE) * panelBytes + row * 32 + (at % LINE);
      v128.store(target, v128.shuffle<i16>(even, odd, 0, 8, 2, 10, 4, 12, 6, 14));
    }
  }
  for (let at: usize = 0; at < width; at += 4) store<f32>(packed + at, 1 / load<f32>(packed + at));
}

/** Returns the scale that restores the row. */
function quantiseRow(source: usize, depth: usize, target: usize): f32 {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < depth * 4; at += 32) {
    const low = v128.load(source + at);
    const high = v128.load(source + at, 16);
    squares = f32x4.add(squares, addProduct(f32x4.mul(low, low), high, high));
  }
  const scale = sqrt(sumOfLanes(squares) + TINY) / LENGTH;
  const factor = f32x4.splat(1 / scale);
  for (let at: usize = 0; at < depth * 4; at += 32) {
    const low = rounded(v128.load(source + at), factor);
    const high = rounded(v128.load(source + at + 16), factor);
    v128.store(target + at / 2, v128.shuffle<i16>(low, high, 0, 2, 4, 6, 8, 10, 12, 14));
  }
  return scale;
}

function restored(sums: v128, rowScale: v128, columnScales: v128, initial: v128): v128 {
  return addProduct(initial, f32x4.convert_i32x4_s(sums), f32x4.mul(rowScale, columnScales));
}

function storeLine(a: v128, b: v128, c: v128, d: v128, row: usize, scales: usize, initial: usize, output: usize): void {
  const scale = v128.load32_splat(blockScales + row * 4);
  v128.store(output, restored(a, scale, v128.load(scales), v128.load(initial)));
  v128.store(output, restored(b, scale, v128.load(scales, 16), v128.load(initial, 16)), 16);
  v128.store(output, restored(c, scale, v128.load(scales, 32), v128.load(initial, 32)), 32);
  v128.store(output, restored(d, scale, v128.load(scales, 48), v128.load(initial, 48)), 48);
}

/** Two rows by 16 columns at a time: eight sums and six operands are as many as x64 keeps in registers. */
function multiplyPanel(
  rows: usize,
  depth: usize,
  panel: usize,
  scales: usize,
  initial: usize,
  initialStride: usize,
  output: usize,
  outputStride: usize,
): void {
  const end = panel + depth * 32;
  for (let row: usize = 0; row < rows; row += 2) {
    let upper0 = i32x4.splat(0),
      upper1 = upper0,
      upper2 = upper0,
      upper3 = upper0;
    let lower0 = upper0,
      lower1 = upper0,
      lower2 = upper0,
      lower3 = upper0;
    let inputs = block + row * depth * 2;
    let line = panel;
    do {
      const upper = v128.load32_splat(inputs);
      const lower = v128.load32_splat(inputs + depth * 2);
      let weights = v128.load(line);
      upper0 = i32x4.add(upper0, i32x4.dot_i16x8_s(upper, weights));
      lower0 = i32x4.add(lower0, i32x4.dot_i16x8_s(lower, weights));
      weights = v128.load(line, 16);
      upper1 = i32x4.add(upper1, i32x4.dot_i16x8_s(upper, weights));
      lower1 = i32x4.add(lower1, i32x4.dot_i16x8_s(lower, weights));
      weights = v128.load(line, 32);
      upper2 = i32x4.add(upper2, i32x4.dot_i16x8_s(upper, weights));
      lower2 = i32x4.add(lower2, i32x4.dot_i16x8_s(lower, weights));
      weights = v128.load(line, 48);
      upper3 = i32x4.add(upper3, i32x4.dot_i16x8_s(upper, weights));
      lower3 = i32x4.add(lower3, i32x4.dot_i16x8_s(lower, weights));
      inputs += 4;
      line += LINE;
    } while (line < end);
    const from = initial + row * initialStride;
    const to = output + row * outputStride;
    inline.always(storeLine(upper0, upper1, upper2, upper3, row, scales, from, to));
    if (row + 1 === rows) break;
    inline.always(storeLine(lower0, lower1, lower2, lower3, row + 1, scales, from + initialStride, to + outputStride));
  }
}

/** output = initial + input · packed. The depth is a multiple of 8 up to 4,096, and the columns a multiple of 16. */
export function multiply(
  input: usize,
  inputStride: usize,
  rows: usize,
  depth: usize,
  packed: usize,
  columns: usize,
  initial: usize,
  initialStride: usize,
  output: usize,
  outputStride: usize,
): void {
  const width = columns * 4;
  for (let first: usize = 0; first < rows; first += BLOCK_ROWS) {
    const count = min(BLOCK_ROWS, rows - first);
    for (let row: usize = 0; row < count; row++) {
      const scale = quantiseRow(input + (first + row) * inputStride, depth, block + row * depth * 2);
      store<f32>(blockScales + row * 4, scale);
    }
    const from = initial + first * initialStride;
    const to = output + first * outputStride;
    for (let at: usize = 0; at < width; at += LINE) {
      const panel = packed + width + (at * depth) / 2;
      multiplyPanel(count, depth, panel, packed + at, from + at, initialStride, to + at, outputStride);
    }
  }
}
