import type { Couple, Meeting } from "../evidence/couple.js";

/** One work in a couple's story: a script, its summary, or both. */
export interface Episode {
  meetings: Meeting[];
  /** The one under which it is filed, which is the script if there is one. */
  lead: Meeting;
  fingerprint: number;
}

/** Folds one fingerprint into another. Their order matters. */
const folded = (sofar: number, next: number): number => Math.imul(sofar ^ (sofar >>> 15), 0x9e3779b1) ^ next;

/** A script and its summary have one place in the story, so they are neighbours. */
export function episodesOf({ meetings }: Couple): Episode[] {
  const episodes: Episode[] = [];
  for (const meeting of meetings) {
    const last = episodes.at(-1);
    if (last?.lead.work === meeting.work) {
      last.meetings.push(meeting);
      last.fingerprint = folded(last.fingerprint, meeting.fingerprint);
      if (meeting.kind === "script") last.lead = meeting;
    } else episodes.push({ meetings: [meeting], lead: meeting, fingerprint: meeting.fingerprint });
  }
  return episodes;
}

/** Of the episodes from `start` to just before `end`, and of what else they are read with. */
export function fingerprintOfRun(seed: number, episodes: readonly Episode[], start = 0, end = episodes.length): string {
  let fingerprint = seed;
  for (let at = start; at < end; at++) fingerprint = folded(fingerprint, episodes[at]!.fingerprint);
  return String(fingerprint >>> 0);
}
