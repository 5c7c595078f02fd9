import { groupBy } from "../../lists.js";
import type { Couple, Meeting } from "../evidence/couple.js";

/** An episode's kinds are read from it and from this many before it, because one alone has too little to go on. */
const EARLIER_EPISODES_READ = 4;

/** One work in a couple's story: a script, its summary, or both. */
export interface Episode {
  meetings: Meeting[];
  fingerprint: string;
}

export function episodesOf({ meetings }: Couple): Episode[] {
  return Array.from(groupBy(meetings, ({ work }) => work).values(), (ofWork) => ({
    meetings: ofWork,
    fingerprint: ofWork.map(({ fingerprint }) => fingerprint).join(),
  }));
}

/** The episodes from which the kinds at one point of the story are read. */
export const windowEndingAt = (episodes: readonly Episode[], index: number): Episode[] =>
  episodes.slice(Math.max(0, index - EARLIER_EPISODES_READ), index + 1);
