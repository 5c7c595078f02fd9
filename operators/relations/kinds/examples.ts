import { type KindName, KINDS } from "../../../schemas/kinds.js";
import type { Evidence } from "../evidence/features.js";

/** A couple to learn from. */
export interface KindExample {
  evidence: Evidence;
  /** Set when the label comes from this same evidence, so that the rest of it has to bear the label out. */
  hideTies: boolean;
  /** By the order of `KINDS`: how true it is that the first is that to the second. */
  kinds: number[];
  warmth: number | null;
  weight: number;
}

export const targetsOf = (kinds: readonly KindName[]): number[] => KINDS.map((kind) => Number(kinds.includes(kind)));
