import { concatMap } from "rxjs";
import type { Stage } from "../../stream/turns.js";
import type { ArchiveCouples } from "../evidence/archive-couples.js";
import { isReportable } from "../evidence/couple.js";
import type { PairReader, Reading } from "../pairs/pair-reader.js";
import type { Rounds } from "../training/rounds.js";
import type { RelationOutputs } from "./outputs.js";
import type { StaleCouples } from "./stale-couples.js";

/** No commit grows with the archive. A couple is never split, and one with nothing new counts as a record. */
const RECORDS_PER_TURN = 2000;

export interface EmbeddingParts {
  couples: ArchiveCouples;
  stale: StaleCouples;
  reader: PairReader;
  rounds: Rounds;
  outputs: RelationOutputs;
  minPairBigrams: number;
}

function readSome(
  { couples, stale, reader, rounds, outputs, minPairBigrams }: EmbeddingParts,
  idle: boolean,
): Reading[] {
  const readings = new Map<string, Reading>();
  let records = 0;
  for (const key of stale.take(idle)) {
    const couple = couples.get(key);
    const isWanted = couple && isReportable(couple, minPairBigrams);
    const published = outputs.fingerprintsOf(key);
    const reading = isWanted ? reader.read(couple, rounds.model, published) : reader.forget(key, published);
    readings.set(key, reading);
    records += Math.max(1, reading.records.length);
    if (records >= (rounds.model.recordsPerTurn ?? RECORDS_PER_TURN)) break;
  }
  return [...readings.values()];
}

/** Reads the couples that input changed with the model in use, and in idle turns those that a new model has yet to. */
export const embedPairs = (parts: EmbeddingParts): Stage<never, Reading> =>
  concatMap(async (turn) => {
    if (!turn.caughtUp) return turn;
    const { stale, rounds } = parts;
    const items = readSome(parts, turn.idle);
    await rounds.model.embed?.(items.flatMap(({ records }) => records));
    return { ...turn, items, backlog: turn.backlog || stale.hasChanged, busy: turn.busy || !stale.isEmpty };
  });
