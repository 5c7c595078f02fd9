/**
 * How often each feature occurs for a couple: slots and their counts in turn, by rising slot.
 * A slot is twice the feature's number, plus 1 when it is the second of the couple who speaks or acts.
 */
export type Counts = Uint32Array;

const PAST_THE_END = 2 ** 30 - 1;

export const NO_COUNTS: Counts = new Uint32Array();

export function countsOf(bySlot: ReadonlyMap<number, number>): Counts {
  const counts = new Uint32Array(2 * bySlot.size);
  const slots = new Uint32Array(bySlot.keys()).sort();
  for (let index = 0; index < slots.length; index++) {
    counts[2 * index] = slots[index]!;
    counts[2 * index + 1] = bySlot.get(slots[index]!)!;
  }
  return counts;
}

/** `sum` plus `times` times `part`. A removal is −1 times what was once added. */
export function addCounts(sum: Counts, part: Counts, times = 1): Counts {
  if (sum.length === 0 && times === 1) return part;
  const merged = new Uint32Array(sum.length + part.length);
  let [inSum, inPart, length] = [0, 0, 0];
  while (inSum < sum.length || inPart < part.length) {
    const ofSum = inSum < sum.length ? sum[inSum]! : PAST_THE_END;
    const ofPart = inPart < part.length ? part[inPart]! : PAST_THE_END;
    const slot = Math.min(ofSum, ofPart);
    let count = 0;
    if (ofSum === slot) count += sum[(inSum += 2) - 1]!;
    if (ofPart === slot) count += times * part[(inPart += 2) - 1]!;
    if (count === 0) continue;
    merged[length++] = slot;
    merged[length++] = count;
  }
  return merged.slice(0, length);
}
