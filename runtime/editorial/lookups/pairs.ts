import { PAIR_SIZE as PAIR_SIZE_SQL } from "../../../dashboards/queries/query.js";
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

export const PAIR_SIZE = raw(PAIR_SIZE_SQL);
