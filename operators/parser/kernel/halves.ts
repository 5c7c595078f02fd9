// A table of 16-bit fixed-point numbers, which takes half the memory of floats. Its columns are a multiple of 16.
import { rounded } from "./lanes";

/** They run from -64 to 64, far past where a gate is saturated. */
const STEPS_IN_ONE: f32 = 512;

function rowAt(table: usize, columns: usize, indexes: usize, index: usize): usize {
  return table + <usize>load<u32>(indexes + index * 4) * columns * 2;
}

/** Writes adjacent rows of floats to the table's rows whose numbers are at `indexes`. */
export function storeHalves(table: usize, columns: usize, indexes: usize, count: usize, floats: usize): void {
  const factor = f32x4.splat(STEPS_IN_ONE);
  for (let index: usize = 0; index < count; index++) {
    const row = rowAt(table, columns, indexes, index);
    for (let at: usize = 0; at < columns * 2; at += 16, floats += 32) {
      v128.store(
        row + at,
        i16x8.narrow_i32x4_s(rounded(v128.load(floats), factor), rounded(v128.load(floats, 16), factor)),
      );
    }
  }
}

function restored(address: usize): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(address)), f32x4.splat(1 / STEPS_IN_ONE));
}

/** The reverse of `storeHalves`. */
export function loadHalves(table: usize, columns: usize, indexes: usize, count: usize, floats: usize): void {
  // WebAssembly has no prefetch. A loop this short has many lines on their way from memory at once.
  let touched = 0;
  for (let index: usize = 0; index < count; index++) {
    const row = rowAt(table, columns, indexes, index);
    for (let at: usize = 0; at < columns * 2; at += 64) touched |= load<i32>(row + at);
  }
  store<i32>(floats, touched);
  for (let index: usize = 0; index < count; index++) {
    const row = rowAt(table, columns, indexes, index);
    for (let at: usize = 0; at < columns * 2; at += 32, floats += 64) {
      v128.store(floats, restored(row + at));
      v128.store(floats, restored(row + at + 8), 16);
      v128.store(floats, restored(row + at + 16), 32);
      v128.store(floats, restored(row + at + 24), 48);
    }
  }
}
