import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import type { Exchange, RelationEmbedding } from "../../../schemas/records.js";
import type { Couple } from "../evidence/couple.js";
import { reversedVector } from "../kinds/vector.js";

type OfCouple = "series" | "subject" | "object" | "subjectName" | "objectName" | "corrections";

/** A record with the first of the couple as its subject, and with the parts that each direction has of its own. */
export interface CoupleRecord extends Omit<RelationEmbedding, OfCouple | "bigrams" | "exchanges"> {
  bigrams: [number, number];
  exchanges: [Exchange[], Exchange[]];
}

const inverse = (kind: string) => INVERSE_KIND[kind as KindName];

/** The records of (A, B) and (B, A), which are made together so that they cannot disagree. */
export function bothDirections(couple: Couple, record: CoupleRecord): RelationEmbedding[] {
  const { scope: series, first, second, displayNames, corrections } = couple;
  const directed = (side: 0 | 1) => ({
    series,
    ...record,
    subject: side === 0 ? first : second,
    object: side === 0 ? second : first,
    subjectName: displayNames[side],
    objectName: displayNames[1 - side]!,
    bigrams: record.bigrams[side],
    exchanges: record.exchanges[side],
    corrections,
  });
  return [
    directed(0),
    {
      ...directed(1),
      vector: reversedVector(record.vector),
      kinds: record.kinds.map((each) => ({ ...each, kind: inverse(each.kind) })),
      turningPoints:
        record.turningPoints?.map((each) => ({ ...each, from: inverse(each.from), to: inverse(each.to) })) ?? null,
    },
  ];
}
