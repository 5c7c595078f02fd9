import { KINDS } from "../../../schemas/kinds.js";
import { sharedLength } from "../../lists.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import type { PairSums } from "../evidence/episode-pairs.js";
import type { KindModel } from "../kinds/kind-model.js";
import type { Episode } from "./timeline.js";
import { type Tone, toneOf } from "./tones.js";

/** A tone's row has its log odds, and then five other numbers. */
const WIDTH = KINDS.length + 5;

/** Two regulars have thousands of tones, which are quick to store only as one matrix. */
interface StoredTones {
  model: string;
  /** Of the episode in each row. */
  fingerprints: number[];
  rows: Float32Array;
}

const NONE: StoredTones = { model: "", fingerprints: [], rows: new Float32Array() };

const rowOf = ({ logOdds, amount, warmth, partings, weddedTalk, setting }: Tone) => [
  ...logOdds,
  amount,
  warmth,
  partings,
  weddedTalk,
  setting,
];

function toneAt(rows: Float32Array, start: number): Tone {
  const rest = start + KINDS.length;
  return {
    amount: rows[rest]!,
    logOdds: rows.subarray(start, rest),
    warmth: rows[rest + 1]!,
    partings: rows[rest + 2]!,
    weddedTalk: rows[rest + 3]!,
    setting: rows[rest + 4]!,
  };
}

/** Keeps each couple's tones, so that a new episode is the only one to be scored. */
export class EpisodeTones {
  private readonly table: Table<StoredTones>;

  constructor(store: StateStore) {
    this.table = store.table("episode-tones");
  }

  of(couple: string, episodes: readonly Episode[], model: KindModel, sumsOf: (episode: Episode) => PairSums): Tone[] {
    const stored = this.table.get(couple);
    const known = stored?.model === model.name ? stored : NONE;
    const fingerprints = episodes.map(({ fingerprint }) => fingerprint);
    const kept = sharedLength(known.fingerprints, fingerprints);
    const later = new Map(known.fingerprints.slice(kept).map((fingerprint, index) => [fingerprint, kept + index]));
    const rows = new Float32Array(episodes.length * WIDTH);
    rows.set(known.rows.subarray(0, kept * WIDTH));
    episodes.slice(kept).forEach((episode, index) => {
      const former = later.get(episode.fingerprint);
      const tone = former === undefined ? toneOf(model, sumsOf(episode)) : toneAt(known.rows, former * WIDTH);
      rows.set(rowOf(tone), (kept + index) * WIDTH);
    });
    this.table.set(couple, { model: model.name, fingerprints, rows });
    return episodes.map((_, at) => toneAt(rows, at * WIDTH));
  }

  delete(couple: string): void {
    this.table.delete(couple);
  }
}
