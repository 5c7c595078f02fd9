import { chunksOf } from "../../lists.js";
import type { Example } from "./example.js";
import { unit } from "../pairs/vectors.js";
import type { Encoder } from "./encoder.js";
import { Sequencer } from "./sequence.js";

/** A unit vector for each example, with both speaker slots blanked. `pause` is awaited between batches. */
export async function embed(
  encoder: Encoder,
  examples: Example[],
  pause: () => Promise<void>,
): Promise<Float32Array[]> {
  const sequencer = new Sequencer(encoder.base.vocabulary);
  const items = examples.map((example, index) => ({ index, sequence: sequencer.sequenceOf(example) }));
  items.sort((one, other) => one.sequence.ids.length - other.sequence.ids.length);
  const vectors: Float32Array[] = Array.from({ length: examples.length });
  for (const batch of chunksOf(items, encoder.preset.batchSize)) {
    const rows = encoder.vectors(batch.map(({ sequence }) => sequence));
    const values = await rows.data().finally(() => rows.dispose());
    const width = values.length / batch.length;
    batch.forEach(({ index }, row) => (vectors[index] = unit(values.subarray(row * width, (row + 1) * width))));
    await pause();
  }
  return vectors;
}
