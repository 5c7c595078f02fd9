import { groupBy } from "../../lists.js";
import type { Couple, Meeting } from "../evidence/couple.js";

/** One work in a couple's story: a script, its summary, or both. */
export interface Episode {
  meetings: Meeting[];
  /** The one under which it is filed, which is the script if there is one. */
  lead: Meeting;
  fingerprint: string;
}

export function episodesOf({ meetings }: Couple): Episode[] {
  return Array.from(groupBy(meetings, ({ work }) => work).values(), (ofWork) => ({
    meetings: ofWork,
    lead: ofWork.find(({ kind }) => kind === "script") ?? ofWork[0]!,
    fingerprint: ofWork.map(({ fingerprint }) => fingerprint).join(),
  }));
}
