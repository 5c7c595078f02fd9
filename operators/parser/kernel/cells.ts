import { addProduct, sigmoid, tanh } from "./lanes";

/**
 * One step of an LSTM whose input gate is one minus its forget gate, for one direction of `rows` sentences:
 *
 *     cell = keep · previous + (1 - keep) · candidate        state = show · tanh(cell)
 *
 * A row of gates is keep, candidate and show; they are activated in place. Rows from `carried` on start a sentence.
 * Every matrix holds both directions side by side.
 */
export function advanceCells(
  gates: usize,
  previous: usize,
  cells: usize,
  states: usize,
  rows: usize,
  carried: usize,
  width: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++) {
    const rowGates = gates + row * bytes * 6;
    const offset = row * bytes * 2;
    for (let at: usize = 0; at < bytes; at += 16) {
      const keep = inline.always(sigmoid(v128.load(rowGates + at)));
      const candidate = inline.always(tanh(v128.load(rowGates + bytes + at)));
      const before = row < carried ? v128.load(previous + offset + at) : f32x4.splat(0);
      v128.store(rowGates + at, keep);
      v128.store(rowGates + bytes + at, candidate);
      v128.store(cells + offset + at, addProduct(candidate, keep, f32x4.sub(before, candidate)));
    }
    // A loop of its own, because one long chain of divisions would leave the processor waiting.
    for (let at: usize = 0; at < bytes; at += 16) {
      const show = inline.always(sigmoid(v128.load(rowGates + bytes * 2 + at)));
      v128.store(rowGates + bytes * 2 + at, show);
      v128.store(states + offset + at, f32x4.mul(show, inline.always(tanh(v128.load(cells + offset + at)))));
    }
  }
}
