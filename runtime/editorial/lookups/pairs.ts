import type { RelationEvidence } from "../../../schemas/records.js";
import { raw } from "../../analytics/sql.js";

export interface PairRow {
  scope: string;
  subject: string;
  object: string;
  subjectName: string;
  objectName: string;
  /** The likeliest first. Evidence with no text is none. */
  kinds: Array<{ kind: string; probability: number; evidence: RelationEvidence }>;
  corrections: string[];
}

export const PAIR = raw(`series AS scope, subject, object, ifNull(subjectName, subject) AS subjectName,
  ifNull(objectName, object) AS objectName, kinds, corrections`);

/** How much the two have to do with each other, in one direction's row. */
export const PAIR_SIZE = raw("(2 * bigrams + interactions)");
