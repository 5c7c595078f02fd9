import { KINDS } from "../../../schemas/kinds.js";
import type { RelationEmbedding } from "../../../schemas/records.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import { best } from "../../lists.js";
import { memoryStore } from "../../stream/state-store.js";
import { type Couple, evidenceOfCouple, isReportable } from "../evidence/couple.js";
import { Couples } from "../evidence/couples.js";
import { statedKinds } from "../evidence/pair-sums.js";
import type { KindModel } from "../kinds/kind-model.js";
import { probabilitiesOf } from "../kinds/probabilities.js";
import { PairReader } from "../pairs/pair-reader.js";
import type { Answered } from "./kind-scores.js";

export interface ReadCorpus {
  couples: Couple[];
  /** As the stream would publish them. */
  records: RelationEmbedding[];
}

/** Reads a corpus at rest with one model. */
export function readCorpus(scopes: Iterable<ResolvedScope>, kinds: KindModel, minPairBigrams: number): ReadCorpus {
  const store = memoryStore();
  const all = new Couples(store, kinds);
  for (const scope of scopes) all.update(scope);
  const couples = Array.from(all.keys(), (key) => all.get(key)!).filter((couple) =>
    isReportable(couple, minPairBigrams),
  );
  const reader = new PairReader(() => all, store);
  return {
    couples,
    records: couples.flatMap((couple) => reader.read(couple, { version: 1, checkpoint: "", kinds }).records),
  };
}

/** The model's guess at each tie that the texts state, with those statements hidden from it. */
export function guessesAtStatedTies(couples: readonly Couple[], model: KindModel): Answered[] {
  return couples.flatMap((couple) => {
    const truth = statedKinds(couple.sums);
    if (truth.length === 0) return [];
    const probabilities = probabilitiesOf(model.score(evidenceOfCouple(couple), true));
    const kinds = KINDS.map((kind) => ({ kind, probability: probabilities[kind] }));
    return [{ truth, kinds: best(kinds, Infinity, ({ probability }) => probability) }];
  });
}
