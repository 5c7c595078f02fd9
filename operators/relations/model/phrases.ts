import { type Random, scramble } from "../../random.js";
import { unit } from "../pairs/vectors.js";
import type { BaseModel } from "./base-model.js";
import { Lookup, RowTable, type SavedRows } from "./row-table.js";
import type { Sequence } from "./sequence.js";

export const PHRASE_WIDTH = 64;
const TOKEN_PAIR_ROWS = 1 << 19;
const FIRST_TOKEN_PAIR = 2 ** 30;
const INITIAL_LENGTH = 0.8;
const DROPOUT = 0.3;

/** A row for each token, which starts as part of its embedding, and one for each hash of two neighbouring tokens. */
export function phraseTable({ vocabulary, token }: BaseModel, saved?: SavedRows): RowTable {
  function initial(id: number): ArrayLike<number> {
    if (id >= vocabulary.size) return [];
    return unit(token(id).subarray(0, PHRASE_WIDTH)).map((value) => value * INITIAL_LENGTH);
  }
  return new RowTable(PHRASE_WIDTH, initial, saved);
}

/** Pools each line into one row. With `random`, as in training, some of its terms are dropped. */
export function phraseLookup(sequences: Sequence[], { vocabulary }: BaseModel, random?: Random): Lookup {
  const lookup = new Lookup(2 * sequences.length);
  sequences
    .flatMap(({ lines }) => lines)
    .forEach((line, row) => {
      const weight = 1 / Math.sqrt(line.length + 1) / (random ? 1 - DROPOUT : 1);
      const add = (id: number) => (!random || random() >= DROPOUT) && lookup.add(row, id, weight);
      let previous = vocabulary.start;
      for (const id of [...line, vocabulary.end]) {
        add(id);
        add(FIRST_TOKEN_PAIR + (scramble(scramble(previous) + id) % TOKEN_PAIR_ROWS));
        previous = id;
      }
    });
  return lookup;
}
