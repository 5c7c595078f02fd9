import { type KindName, KINDS, PROBABLE } from "../../../schemas/kinds.js";
import type { Exchange, RelationEvidence, RelationKind } from "../../../schemas/records.js";
import { best } from "../../lists.js";
import { rounded } from "../../numbers.js";
import type { Couple } from "../evidence/couple.js";
import type { Couples } from "../evidence/couples.js";
import { type MeetingRange, strongestQuoteScore } from "../evidence/meetings.js";
import type { Probabilities } from "../kinds/probabilities.js";

const KINDS_LISTED = 3;
/** A kind beyond the likeliest three is listed from this probability. Below it, a quotation would bear nothing out. */
const NOTEWORTHY = 0.2;
const EXCHANGES_SHOWN = 3;

function listKinds(
  probabilities: Probabilities,
  quotedFrom: number,
  evidenceFor: (kind: KindName) => RelationEvidence | null,
): RelationKind[] {
  return best(KINDS, Infinity, (kind) => probabilities[kind])
    .filter((kind, rank) => rank < KINDS_LISTED || probabilities[kind] >= NOTEWORTHY)
    .map((kind) => ({
      kind,
      probability: rounded(probabilities[kind], 3),
      evidence: probabilities[kind] >= quotedFrom ? evidenceFor(kind) : null,
    }));
}

/**
 * A statement is the best evidence, then two statements from which the kind follows, and then a telling passage.
 * A wedding bears out a romance too.
 */
export const kindsOfStory = (couples: Couples, couple: Couple, probabilities: Probabilities): RelationKind[] =>
  listKinds(probabilities, NOTEWORTHY, (kind) => {
    const quoted = couples.quoteFor(couple, kind);
    if (quoted?.stated) return quoted;
    const ofSpouses = kind === "lover" && !quoted ? couples.quoteFor(couple, "spouse") : null;
    return couple.inferred[kind] ?? quoted ?? (ofSpouses && { ...ofSpouses, stated: false });
  });

/** There are many episodes, so each quotes only for what is probable, and only from itself. */
export const kindsOfEpisode = (
  couples: Couples,
  couple: Couple,
  probabilities: Probabilities,
  meetings: MeetingRange,
): RelationKind[] => listKinds(probabilities, PROBABLE, (kind) => couples.quoteFor(couple, kind, meetings));

/** For each direction, the most telling bigrams of the episodes that speak most for any kind. */
export function exchangesOf(couples: Couples, couple: Couple): [Exchange[], Exchange[]] {
  const documents = couples.documentsOf(couple);
  const scripts = [...documents.keys()].filter((at) => documents[at]!.kind === "script");
  const telling = best(scripts, 2 * EXCHANGES_SHOWN, (at) => strongestQuoteScore(couple.meetings, at));
  const opening = (side: 0 | 1, subject: string, object: string) =>
    telling
      .flatMap((at) => {
        const { line, reply } = couples.episodeOf(couple, documents[at]!).exchanges[side] ?? {};
        return line && reply
          ? [{ series: couple.scope, document: documents[at]!.document, subject, object, line, reply }]
          : [];
      })
      .slice(0, EXCHANGES_SHOWN);
  return [opening(0, couple.first, couple.second), opening(1, couple.second, couple.first)];
}
