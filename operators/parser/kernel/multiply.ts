// Matrix products in bytes, which relaxed SIMD multiplies twice as fast as 16-bit integers. Sums have 16 bits, so the
// depth is taken in slices. In a slice, each row of the left matrix and each column of the right is scaled to the
// length below, so by Cauchy-Schwarz no finished sum can overflow.
import { addProduct, largestLane, rounded, sumOfLanes } from "./lanes";

const SLICE: usize = 80;
/** Rounding adds at most √SLICE / 2 to it, and 180.5² is below 2¹⁵. */
const LENGTH: f32 = 176;
/** Processors agree on a product only when one factor is from 0 to 127, so the left is shifted into that range. */
const SHIFT = 64;
const TINY: f32 = 1e-12;

// A panel is 16 columns of one slice: their scales, the sums that cancel the shift, then a line for each two rows.
const FIRST_SUMS: usize = 64;
const FIRST_LINE: usize = 96;
const LINE: usize = 32;

/** The left matrix's rows in hand, with each two bytes written twice, to be loaded as one 32-bit lane. */
const BLOCK_ROWS: usize = 32;
const BLOCK_STRIDE: usize = SLICE * 2;
const block = memory.data(<i32>(BLOCK_ROWS * BLOCK_STRIDE), 64);
const blockScales = memory.data(<i32>(BLOCK_ROWS * 4), 16);

function panelBytes(depth: usize): usize {
  return FIRST_LINE + (depth / 2) * LINE;
}

/** What one step of the integers stands for. */
function scaleOf(squares: f32, largest: f32, largestInteger: f32): f32 {
  return max(sqrt(squares) / LENGTH, largest / largestInteger) + TINY;
}

function packColumn(source: usize, stride: usize, depth: usize, panel: usize, column: usize): void {
  let squares: f32 = 0;
  let largest: f32 = 0;
  for (let row: usize = 0; row < depth; row++) {
    const value = load<f32>(source + row * stride);
    squares += value * value;
    largest = max(largest, abs(value));
  }
  const scale = scaleOf(squares, largest, 127);
  let sum = 0;
  for (let row: usize = 0; row < depth; row++) {
    const weight = <i32>nearest(load<f32>(source + row * stride) / scale);
    store<i8>(panel + FIRST_LINE + (row / 2) * LINE + column * 2 + (row % 2), weight);
    sum += weight;
  }
  store<f32>(panel + column * 4, scale);
  store<i16>(panel + FIRST_SUMS + column * 2, -SHIFT * sum);
}

/** Writes a right-hand matrix as the panels of each slice in turn. */
export function pack(source: usize, stride: usize, depth: usize, columns: usize, packed: usize): void {
  for (let top: usize = 0; top < depth; top += SLICE) {
    const height = min(SLICE, depth - top);
    for (let column: usize = 0; column < columns; column++) {
      packColumn(source + top * stride + column * 4, stride, height, packed, column % 16);
      if (column % 16 === 15) packed += panelBytes(height);
    }
  }
}

function quantiseRow(source: usize, depth: usize, row: usize): void {
  let squares = f32x4.splat(0);
  let largest = squares;
  for (let at: usize = 0; at < depth * 4; at += 32) {
    const low = f32x4.mul(v128.load(source + at), v128.load(source + at));
    const high = f32x4.mul(v128.load(source + at, 16), v128.load(source + at, 16));
    squares = f32x4.add(squares, f32x4.add(low, high));
    largest = f32x4.pmax(largest, f32x4.pmax(low, high));
  }
  const scale = scaleOf(sumOfLanes(squares), sqrt(largestLane(largest)), <f32>(SHIFT - 1));
  store<f32>(blockScales + row * 4, scale);
  const factor = f32x4.splat(1 / scale);
  for (let at: usize = 0; at < depth * 4; at += 32) {
    const low = rounded(v128.load(source + at), factor);
    const high = rounded(v128.load(source + at, 16), factor);
    const integers = i16x8.add(i16x8.narrow_i32x4_s(low, high), i16x8.splat(<i16>SHIFT));
    const bytes = i8x16.narrow_i16x8_s(integers, integers);
    v128.store(block + row * BLOCK_STRIDE + at / 2, v128.shuffle<i16>(bytes, bytes, 0, 8, 1, 9, 2, 10, 3, 11));
  }
}

function addDots(sums: v128, weights: v128, inputs: v128): v128 {
  return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(weights, inputs));
}

function restored(sums: v128, rowScale: v128, columnScales: v128, initial: v128): v128 {
  return addProduct(initial, f32x4.convert_i32x4_s(sums), f32x4.mul(rowScale, columnScales));
}

function storeSums(left: v128, right: v128, row: usize, panel: usize, from: usize, to: usize): void {
  const scale = v128.load32_splat(blockScales + row * 4);
  v128.store(to, restored(i32x4.extend_low_i16x8_s(left), scale, v128.load(panel), v128.load(from)));
  v128.store(to, restored(i32x4.extend_high_i16x8_s(left), scale, v128.load(panel, 16), v128.load(from, 16)), 16);
  v128.store(to, restored(i32x4.extend_low_i16x8_s(right), scale, v128.load(panel, 32), v128.load(from, 32)), 32);
  v128.store(to, restored(i32x4.extend_high_i16x8_s(right), scale, v128.load(panel, 48), v128.load(from, 48)), 48);
}

/** Four rows by 16 columns at a time: eight sums and their operands are as many as x64 keeps in registers. */
function multiplyPanel(
  rows: usize,
  panel: usize,
  end: usize,
  from: usize,
  fromStride: usize,
  to: usize,
  toStride: usize,
): void {
  for (let row: usize = 0; row < rows; row += 4, from += 4 * fromStride, to += 4 * toStride) {
    let left0 = v128.load(panel, FIRST_SUMS),
      left1 = left0,
      left2 = left0,
      left3 = left0;
    let right0 = v128.load(panel, FIRST_SUMS + 16),
      right1 = right0,
      right2 = right0,
      right3 = right0;
    let pairs = block + row * BLOCK_STRIDE;
    let line = panel + FIRST_LINE;
    do {
      const left = v128.load(line);
      const right = v128.load(line, 16);
      let inputs = v128.load32_splat(pairs);
      left0 = addDots(left0, left, inputs);
      right0 = addDots(right0, right, inputs);
      inputs = v128.load32_splat(pairs, BLOCK_STRIDE);
      left1 = addDots(left1, left, inputs);
      right1 = addDots(right1, right, inputs);
      inputs = v128.load32_splat(pairs, 2 * BLOCK_STRIDE);
      left2 = addDots(left2, left, inputs);
      right2 = addDots(right2, right, inputs);
      inputs = v128.load32_splat(pairs, 3 * BLOCK_STRIDE);
      left3 = addDots(left3, left, inputs);
      right3 = addDots(right3, right, inputs);
      pairs += 4;
      line += LINE;
    } while (line < end);
    inline.always(storeSums(left0, right0, row, panel, from, to));
    if (row + 1 === rows) break;
    inline.always(storeSums(left1, right1, row + 1, panel, from + fromStride, to + toStride));
    if (row + 2 === rows) break;
    inline.always(storeSums(left2, right2, row + 2, panel, from + 2 * fromStride, to + 2 * toStride));
    if (row + 3 === rows) break;
    inline.always(storeSums(left3, right3, row + 3, panel, from + 3 * fromStride, to + 3 * toStride));
  }
}

/** output = initial + input · packed. The depth is a multiple of 8, and the columns a multiple of 16. */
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
  for (let first: usize = 0; first < rows; first += BLOCK_ROWS) {
    const count = min(BLOCK_ROWS, rows - first);
    const to = output + first * outputStride;
    let panel = packed;
    for (let top: usize = 0; top < depth; top += SLICE) {
      const height = min(SLICE, depth - top);
      for (let row: usize = 0; row < count; row++)
        quantiseRow(input + (first + row) * inputStride + top * 4, height, row);
      const from = top === 0 ? initial + first * initialStride : to;
      const fromStride = top === 0 ? initialStride : outputStride;
      for (let at: usize = 0; at < columns * 4; at += 64, panel += panelBytes(height)) {
        multiplyPanel(count, panel, panel + panelBytes(height), from + at, fromStride, to + at, outputStride);
      }
    }
  }
}
