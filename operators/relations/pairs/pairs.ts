import { crc32 } from "node:zlib";
import type { Exchange, Extraction, Pair, Turn } from "../../../schemas/records.js";
import { bigrams } from "../../dialogue/bigrams.js";
import { best, groupBy, total } from "../../lists.js";
import { scramble } from "../../random.js";
import { type Example, type PairCount, pairKey } from "../training/trainer.js";

const QUOTED_LENGTH = 400;

export type Episode = Pick<Extraction, "document" | "revision" | "turns"> & { series: string };

export interface Bigram extends Example {
  /** The lines with their names. */
  spoken: [string, string];
  /** How far into its document it comes, from 0 to 1. */
  place: number;
  scene: number;
  hash: number;
}

/** One pair's bigrams in one episode. */
export interface Meeting extends Pair {
  document: string;
  revision: string;
  bigrams: Bigram[];
  /** Changes when the bigrams do. */
  fingerprint: string;
}

export interface PairDialogue extends PairCount {
  /** In the order of the series. */
  meetings: Meeting[];
  fingerprint: string;
}

const fingerprintOf = (parts: unknown[]) => crc32(parts.join()).toString(36);

/** `characterOf` gives a speaker's name within the series, or nothing for a label that is no one. */
export function meetingsOf(
  { series, document, revision, turns }: Episode,
  characterOf: (speaker: string) => string | undefined,
  blank: (text: string) => string,
): Meeting[] {
  const toLine = (turn: Turn) => ({ ...turn, character: characterOf(turn.speaker), blanked: blank(turn.text) });
  const found = bigrams(turns.map(toLine)).flatMap(({ subject: first, object: second }, index, all): Bigram[] => {
    const [subject, object] = [first.character, second.character];
    if (subject === undefined || object === undefined || subject === object) return [];
    const [line, reply] = [first.blanked, second.blanked];
    const hash = scramble(crc32([document, first.text, second.text, line, reply].join("\n")));
    const where = { scene: first.scene, place: index / all.length };
    return [{ series, document, subject, object, line, reply, spoken: [first.text, second.text], ...where, hash }];
  });
  return Array.from(groupBy(found, pairKey).values(), (shared) => {
    const { subject, object } = shared[0]!;
    const fingerprint = fingerprintOf(shared.map(({ hash }) => hash));
    return { series, subject, object, document, revision, bigrams: shared, fingerprint };
  });
}

/** The meetings must be in the order of their series. */
export function pairsOf(meetings: Meeting[], minBigrams: number): PairDialogue[] {
  const pairs = Array.from(groupBy(meetings, pairKey).values(), (shared) => {
    const { series, subject, object } = shared[0]!;
    const count = total(shared, (meeting) => meeting.bigrams.length);
    const fingerprint = fingerprintOf(shared.map((meeting) => meeting.fingerprint));
    return { series, subject, object, count, meetings: shared, fingerprint };
  });
  return pairs.filter(({ count }) => count >= minBigrams);
}

export const countOf = ({ series, subject, object, count }: PairCount): PairCount => ({
  series,
  subject,
  object,
  count,
});

export const bigramsOf = ({ meetings }: PairDialogue): Bigram[] => meetings.flatMap((meeting) => meeting.bigrams);

/** Those with the highest hashes: a fair sample that a new episode hardly changes, whatever the order of arrival. */
export const sampleOf = (all: readonly Bigram[], size: number): Bigram[] => best(all, size, ({ hash }) => hash);

export function exampleOf({ series, document, subject, object, line, reply }: Bigram): Example {
  return { series, document, subject, object, line, reply };
}

const quoted = (text: string) =>
  text.length <= QUOTED_LENGTH ? text : `${text.slice(0, QUOTED_LENGTH).replace(/\s+\S*$|[\ud800-\udbff]$/, "")}…`;

export function exchangeOf(bigram: Bigram): Exchange {
  return { ...exampleOf(bigram), line: quoted(bigram.spoken[0]), reply: quoted(bigram.spoken[1]) };
}
