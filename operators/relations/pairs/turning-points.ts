import type { KindName } from "../../../schemas/kinds.js";

/** What one episode alone says of a couple. */
export interface EpisodeTone {
  amount: number;
  /** By the order of `KINDS`. */
  logOdds: Float32Array;
  warmth: number;
}

export interface Turn {
  /** The first episode after it. */
  at: number;
  from: KindName;
  to: KindName;
  warmthBefore: number;
  warmthAfter: number;
  /** From 0 to 1. */
  size: number;
}

export function findTurns(tones: readonly EpisodeTone[], _isKin: boolean): Turn[] | null {
  return tones.length < 6 ? null : [];
}
