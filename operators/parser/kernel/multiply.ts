// Matrix products in bytes, which relaxed SIMD multiplies twice as fast as 16-bit integers. Sums have 16 bits, so the
// depth is taken in slices, and a slice's alternate pairs of terms are summed apart. Each such half of a row or a
// column is scaled to the length below, so by Cauchy-Schwarz no finished sum can overflow.
import { addProduct, largestLane, rounded } from "./lanes";

const SLICE: usize = 80;
/** Rounding adds at most √40 / 2 to each, and 153.2 · 213.2 is below 2¹⁵. */
const ROW_LENGTH: f32 = 150;
const COLUMN_LENGTH: f32 = 210;
/** Processors agree on a product only when one factor is from 0 to 127, so rows are shifted into that range. */
const SHIFT = 64;
const TINY: f32 = 1e-12;

// A panel is 8 columns of one slice: their scales, the sums that cancel the shift, then a line for each four rows.
const PANEL_COLUMNS: usize = 8;
const FIRST_SUMS: usize = 32;
const FIRST_LINE: usize = 64;
const LINE: usize = 32;

/** The left matrix's rows in hand, one slice of each. */
const BLOCK_ROWS: usize = 32;
const block = memory.data(<i32>(BLOCK_ROWS * SLICE), 64);
const blockScales = memory.data(<i32>(BLOCK_ROWS * 4), 16);
/** One slice of a column, while it is packed. */
const columnValues = memory.data(<i32>(SLICE * 4), 16);

function panelBytes(depth: usize): usize {
  return FIRST_LINE + (depth / 4) * LINE;
}

/** What one step of the integers must stand for, to keep adjacent floats within a length and each within a limit. */
function scaleOf(values: usize, count: usize, length: f32, limit: f32): f32 {
  let squares = f32x4.splat(0);
  let largest = squares;
  for (let at: usize = 0; at < count * 4; at += 32) {
    const low = f32x4.mul(v128.load(values + at), v128.load(values + at));
    const high = f32x4.mul(v128.load(values + at, 16), v128.load(values + at, 16));
    squares = f32x4.add(squares, f32x4.add(low, high));
    largest = f32x4.pmax(largest, f32x4.pmax(low, high));
  }
  const halves = f32x4.add(squares, v128.shuffle<f32>(squares, squares, 1, 0, 3, 2));
  const byLength = f32x4.mul(halves, f32x4.splat(1 / (length * length)));
  const byLimit = f32x4.mul(largest, f32x4.splat(1 / (limit * limit)));
  return sqrt(largestLane(f32x4.pmax(byLength, byLimit))) + TINY;
}

function packColumn(source: usize, stride: usize, depth: usize, panel: usize, column: usize): void {
  for (let row: usize = 0; row < depth; row++) store<f32>(columnValues + row * 4, load<f32>(source + row * stride));
  const scale = scaleOf(columnValues, depth, COLUMN_LENGTH, 127);
  store<f32>(panel + column * 4, scale);
  store<i32>(panel + FIRST_SUMS + column * 4, 0);
  for (let row: usize = 0; row < depth; row++) {
    const weight = <i32>nearest(load<f32>(columnValues + row * 4) / scale);
    store<i8>(panel + FIRST_LINE + (row / 4) * LINE + column * 4 + (row % 4), weight);
    const sum = panel + FIRST_SUMS + column * 4 + (row & 2);
    store<i16>(sum, load<i16>(sum) - SHIFT * weight);
  }
}

/** Writes a right-hand matrix as the panels of each slice in turn. */
export function pack(source: usize, stride: usize, depth: usize, columns: usize, packed: usize): void {
  for (let top: usize = 0; top < depth; top += SLICE) {
    const height = min(SLICE, depth - top);
    for (let first: usize = 0; first < columns; first += PANEL_COLUMNS, packed += panelBytes(height)) {
      for (let column: usize = 0; column < PANEL_COLUMNS; column++) {
        packColumn(source + top * stride + (first + column) * 4, stride, height, packed, column);
      }
    }
  }
}

function quantiseRow(source: usize, depth: usize, row: usize): void {
  const factor = f32x4.splat(1 / load<f32>(blockScales + row * 4));
  for (let at: usize = 0; at < depth; at += 8) {
    const low = rounded(v128.load(source + at * 4), factor);
    const high = rounded(v128.load(source + at * 4, 16), factor);
    const integers = i16x8.add(i16x8.narrow_i32x4_s(low, high), i16x8.splat(<i16>SHIFT));
    v128.store64_lane(block + row * SLICE + at, i8x16.narrow_i16x8_s(integers, integers), 0);
  }
}

/** In two loops, so that no row waits for the root and the division of the one before it. */
function quantiseBlock(source: usize, stride: usize, rows: usize, depth: usize): void {
  for (let row: usize = 0; row < rows; row++)
    store<f32>(
      blockScales + row * 4,
      inline.always(scaleOf(source + row * stride, depth, ROW_LENGTH, <f32>(SHIFT - 1))),
    );
  for (let row: usize = 0; row < rows; row++) quantiseRow(source + row * stride, depth, row);
}

function addDots(sums: v128, weights: v128, inputs: v128): v128 {
  return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(weights, inputs));
}

function restored(halves: v128, rowScale: v128, columnScales: v128, initial: v128): v128 {
  const sums = i32x4.dot_i16x8_s(halves, i16x8.splat(1));
  return addProduct(initial, f32x4.convert_i32x4_s(sums), f32x4.mul(rowScale, columnScales));
}

function storeSums(left: v128, right: v128, row: usize, panel: usize, from: usize, to: usize): void {
  const scale = v128.load32_splat(blockScales + row * 4);
  v128.store(to, inline.always(restored(left, scale, v128.load(panel), v128.load(from))));
  v128.store(to, inline.always(restored(right, scale, v128.load(panel, 16), v128.load(from, 16))), 16);
}

/** Four rows by 8 columns at a time: eight sums and their operands are as many as x64 keeps in registers. */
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
    let bytes = block + row * SLICE;
    let line = panel + FIRST_LINE;
    do {
      const left = v128.load(line);
      const right = v128.load(line, 16);
      let inputs = v128.load32_splat(bytes);
      left0 = addDots(left0, left, inputs);
      right0 = addDots(right0, right, inputs);
      inputs = v128.load32_splat(bytes, SLICE);
      left1 = addDots(left1, left, inputs);
      right1 = addDots(right1, right, inputs);
      inputs = v128.load32_splat(bytes, 2 * SLICE);
      left2 = addDots(left2, left, inputs);
      right2 = addDots(right2, right, inputs);
      inputs = v128.load32_splat(bytes, 3 * SLICE);
      left3 = addDots(left3, left, inputs);
      right3 = addDots(right3, right, inputs);
      bytes += 4;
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

/** output = initial + input · packed. The depth and the columns are multiples of 8. */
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
      quantiseBlock(input + first * inputStride + top * 4, inputStride, count, height);
      const from = top === 0 ? initial + first * initialStride : to;
      const fromStride = top === 0 ? initialStride : outputStride;
      for (let at: usize = 0; at < columns * 4; at += PANEL_COLUMNS * 4, panel += panelBytes(height)) {
        multiplyPanel(count, panel, panel + panelBytes(height), from + at, fromStride, to + at, outputStride);
      }
    }
  }
}
