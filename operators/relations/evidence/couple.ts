import { keyOf } from "../../../schemas/keys.js";
import type { KindName } from "../../../schemas/kinds.js";
import type { RelationEvidence } from "../../../schemas/records.js";
import type { PairSums } from "./episode-pairs.js";
import type { Evidence } from "./features.js";
import type { Meetings } from "./meetings.js";
import { evidenceOf, statedKinds } from "./pair-sums.js";

/** Two characters of one scope, whichever is the subject. `first` has the lesser key. */
export interface Couple {
  key: string;
  scope: string;
  isInSeries: boolean;
  first: string;
  second: string;
  displayNames: [string, string];
  sums: PairSums;
  meetings: Meetings;
  /** What the rest of the cast says of them. */
  kin: NonNullable<Evidence["context"]>;
  /** The passages from which a kind follows by way of a third character. */
  inferred: Partial<Record<KindName, RelationEvidence | null>>;
  /** What an editor says that the first is to the second. */
  corrected: KindName[] | null;
  /** The types of the corrections that it follows. */
  corrections: string[];
}

export const coupleKeyOf = (scope: string, one: string, other: string): string =>
  one < other ? keyOf(scope, one, other) : keyOf(scope, other, one);

export const evidenceOfCouple = ({ sums, kin }: Pick<Couple, "sums" | "kin">): Evidence => evidenceOf(sums, kin);

/** The kinds that the texts state, or else that two children of one parent are siblings. */
export function knownKinds({ sums, inferred }: Couple): KindName[] {
  const stated = statedKinds(sums);
  return stated.length === 0 && "sibling" in inferred ? ["sibling"] : stated;
}

/** Whether there is enough to say anything. A kind that is known is enough by itself. */
export const isReportable = (couple: Couple, minBigrams: number): boolean =>
  couple.sums.amount >= minBigrams || couple.corrected !== null || knownKinds(couple).length > 0;
