import { type KindName, KINDS } from "../../../schemas/kinds.js";
import type { Quote } from "./couple-tally.js";

/** Scores are kept as whole multiples of this, which are quick to store. */
const SCORE_STEP = 1e-5;

/**
 * The documents that have a couple, in story order. Two regulars have thousands, so these are flat lists of numbers.
 * The counts and the quotations themselves are in each document's `EpisodePair`.
 */
export interface Meetings {
  /** By their numbers in the scope. */
  documents: number[];
  /** For each document, a row by the order of `KINDS`: how well its best passage speaks for the kind, or else 0. */
  quoteScores: number[];
}

/** The meetings from `start` to just before `end`. */
export interface MeetingRange {
  start: number;
  end: number;
}

export function insertMeeting(meetings: Meetings, at: number, document: number, quotes: readonly Quote[]): void {
  const scoreOf = (kind: KindName) => quotes.find((quote) => quote.kind === kind)?.score ?? 0;
  meetings.documents.splice(at, 0, document);
  meetings.quoteScores.splice(at * KINDS.length, 0, ...KINDS.map((kind) => Math.ceil(scoreOf(kind) / SCORE_STEP)));
}

export function removeMeeting(meetings: Meetings, document: number): void {
  const at = meetings.documents.lastIndexOf(document);
  meetings.documents.splice(at, 1);
  meetings.quoteScores.splice(at * KINDS.length, KINDS.length);
}

/** The place of the meeting that speaks most for a kind, if any does. Of equals, it is the earliest. */
export function bestQuoted({ documents, quoteScores }: Meetings, kind: KindName, range?: MeetingRange) {
  const column = KINDS.indexOf(kind);
  let best: number | undefined;
  for (let at = range?.start ?? 0, most = 0; at < (range?.end ?? documents.length); at++) {
    const score = quoteScores[at * KINDS.length + column]!;
    if (score > most) [best, most] = [at, score];
  }
  return best;
}

/** How far a meeting speaks for any kind. */
export function strongestQuoteScore({ quoteScores }: Meetings, at: number): number {
  let most = 0;
  for (let kind = 0; kind < KINDS.length; kind++) most = Math.max(most, quoteScores[at * KINDS.length + kind]!);
  return most;
}
