import { type KindName, KINDS, PROBABLE } from "../../../schemas/kinds.js";
import type { RelationKind } from "../../../schemas/records.js";
import { average } from "../../lists.js";

/** A kind with fewer pairs than this has no F1 worth averaging. */
const MIN_PAIRS_OF_A_KIND = 5;

export interface KindScores {
  pairs: number;
  /** How often the likeliest kind is a true one. */
  accuracy: number;
  /** Of always answering with the commonest kind. */
  majorityAccuracy: number;
  /** Of the likeliest kind and any other that is probable. Null if no kind has enough pairs. */
  macroF1: number | null;
}

export interface Answered {
  truth: readonly KindName[];
  /** The likeliest first. */
  kinds: ReadonlyArray<Pick<RelationKind, "kind" | "probability">>;
}

export function scoreKinds(answers: readonly Answered[]): KindScores | null {
  if (answers.length === 0) return null;
  const says = ({ kinds }: Answered, kind: string) =>
    kinds.some((each, rank) => each.kind === kind && (rank === 0 || each.probability >= PROBABLE));
  const trueOf = (kind: KindName) => answers.filter(({ truth }) => truth.includes(kind));
  const f1 = (kind: KindName) =>
    (2 * trueOf(kind).filter((answer) => says(answer, kind)).length) /
    (trueOf(kind).length + answers.filter((answer) => says(answer, kind)).length);
  const frequent = KINDS.filter((kind) => trueOf(kind).length >= MIN_PAIRS_OF_A_KIND);
  return {
    pairs: answers.length,
    accuracy: average(answers, ({ truth, kinds }) => Number(truth.some((kind) => kind === kinds[0]?.kind))),
    majorityAccuracy: Math.max(...KINDS.map((kind) => trueOf(kind).length)) / answers.length,
    macroF1: frequent.length > 0 ? average(frequent, f1) : null,
  };
}
