import type { MeetingRange } from "../evidence/meetings.js";
import type { CountedDocument } from "../evidence/scope-state.js";

/** One work in a couple's story: its meetings in a script, its summary, or both. */
export interface Episode extends MeetingRange {
  /** The one under which it is filed, which is the script if there is one. */
  lead: CountedDocument;
  fingerprint: number;
}

/** Folds one fingerprint into another. Their order matters. */
const folded = (sofar: number, next: number): number => Math.imul(sofar ^ (sofar >>> 15), 0x9e3779b1) ^ next;

/** A script and its summary have one place in the story, so they are neighbours. */
export function episodesOf(documents: readonly CountedDocument[]): Episode[] {
  const episodes: Episode[] = [];
  documents.forEach((document, at) => {
    const last = episodes.at(-1);
    if (last?.lead.work === document.work) {
      last.end++;
      last.fingerprint = folded(last.fingerprint, document.fingerprint);
      if (document.kind === "script") last.lead = document;
    } else episodes.push({ start: at, end: at + 1, lead: document, fingerprint: document.fingerprint });
  });
  return episodes;
}

/** Of the episodes from `start` to just before `end`, and of what else they are read with. */
export function fingerprintOfRun(seed: number, episodes: readonly Episode[], start = 0, end = episodes.length): number {
  let fingerprint = seed | 0;
  for (let at = start; at < end; at++) fingerprint = folded(fingerprint, episodes[at]!.fingerprint);
  return fingerprint;
}
