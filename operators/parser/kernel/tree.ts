// Eisner's algorithm. A span runs from its head to an end on either side. It is open while the word at that end,
// the head's dependent, may still take dependents further out, and closed otherwise.
import { largestLane } from "./lanes";

let size: i32 = 0;
let open: usize = 0;
let closed: usize = 0;
/** `closed` transposed, so that every search below reads two runs of adjacent floats. */
let closedByEnd: usize = 0;

function cell(table: usize, row: i32, column: i32): usize {
  return table + (row * size + column) * 4;
}

function sumAt(left: usize, right: usize, index: i32): f32 {
  return load<f32>(left + index * 4) + load<f32>(right + index * 4);
}

function bestSum(left: usize, right: usize, count: i32): f32 {
  const lowest = f32x4.splat(-Infinity);
  let best = lowest;
  let index = 0;
  for (; index + 4 < count; index += 4) {
    best = f32x4.pmax(best, f32x4.add(v128.load(left + index * 4), v128.load(right + index * 4)));
  }
  const inRange = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - index));
  const last = f32x4.add(v128.load(left + index * 4), v128.load(right + index * 4));
  return largestLane(f32x4.pmax(best, v128.bitselect(last, lowest, inRange)));
}

function bestIndex(left: usize, right: usize, count: i32): i32 {
  let best = 0;
  for (let index = 1; index < count; index++) if (sumAt(left, right, index) > sumAt(left, right, best)) best = index;
  return best;
}

/** The first word that may be the outermost dependent in a closed span. */
function firstDependent(head: i32, end: i32): i32 {
  return min(head + 1, end);
}

function close(head: i32, end: i32): void {
  const first = firstDependent(head, end);
  const score = inline.always(bestSum(cell(open, head, first), cell(closedByEnd, end, first), abs(end - head)));
  store<f32>(cell(closed, head, end), score);
  store<f32>(cell(closedByEnd, end, head), score);
}

function readClosed(head: i32, end: i32, heads: usize): void {
  if (head === end) return;
  const first = firstDependent(head, end);
  const dependent = first + bestIndex(cell(open, head, first), cell(closedByEnd, end, first), abs(end - head));
  store<i32>(heads + dependent * 4, head);
  const left = min(head, dependent);
  const right = max(head, dependent);
  const split = left + bestIndex(cell(closed, left, left), cell(closed, right, left + 1), right - left);
  readClosed(left, split, heads);
  readClosed(right, split + 1, heads);
  readClosed(dependent, end, heads);
}

/** The best projective tree with one root, which is its own head. `tables` has room for 3 · length² floats. */
export function bestTree(scores: usize, length: i32, tables: usize, heads: usize): void {
  size = length;
  open = tables;
  closed = cell(open, length, 0);
  closedByEnd = cell(closed, length, 0);
  for (let word = 0; word < length; word++) {
    store<f32>(cell(closed, word, word), 0);
    store<f32>(cell(closedByEnd, word, word), 0);
  }
  for (let width = 1; width < length; width++) {
    for (let left = 0, right = width; right < length; left++, right++) {
      const inside = inline.always(bestSum(cell(closed, left, left), cell(closed, right, left + 1), width));
      store<f32>(cell(open, left, right), inside + load<f32>(cell(scores, right, left)));
      store<f32>(cell(open, right, left), inside + load<f32>(cell(scores, left, right)));
      inline.always(close(left, right));
      inline.always(close(right, left));
    }
  }
  let root = 0;
  let best: f32 = -Infinity;
  for (let word = 0; word < length; word++) {
    const sides = sumAt(cell(closedByEnd, 0, 0), cell(closedByEnd, length - 1, 0), word);
    const score = sides + load<f32>(cell(scores, word, word));
    if (score <= best) continue;
    best = score;
    root = word;
  }
  store<i32>(heads + root * 4, root);
  readClosed(root, 0, heads);
  readClosed(root, length - 1, heads);
}
