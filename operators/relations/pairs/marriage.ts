import { total } from "../../lists.js";
import type { Couple } from "../evidence/couple.js";
import { statedKinds } from "../evidence/pair-sums.js";
import type { Tone } from "./tones.js";

/** One episode full of "my wife" may be a pretence, so it cannot date a wedding alone. */
const MOST_OF_AN_EPISODE = 2;
/** Newlyweds speak of it this often within so many of their episodes. */
const NEWLY_WED = { mentions: 3, episodes: 8 };
/** And it is spoken of in this many episodes from then on. */
const EPISODES_WITH_TALK = 4;
/** Two who speak as married people within their first episodes were married before the story began. */
const OPENING = 3;

/** When it can be trusted that one who speaks as a married person means the other. */
export type Wedlock = "never" | "while lovers" | "always";

/** Someone must have called the two married. If either has another spouse, that must have been said firmly. */
export function wedlockOf({ sums, kin }: Pick<Couple, "sums" | "kin">): Wedlock {
  const hasAnother = kin.some(([feature]) => feature === "tie:elsewhere spouse");
  if (statedKinds(sums).includes("spouse")) return hasAnother ? "while lovers" : "always";
  return "spouse" in sums.ties && !hasAnother ? "while lovers" : "never";
}

/** The first episode in which the two are married, from `start` to just before `end`, if they are in any. */
export function weddingAmong(tones: readonly Tone[], start: number, end: number): number | undefined {
  const spoken = [...tones.keys()].slice(start, end).filter((at) => tones[at]!.weddedTalk > 0);
  const wedding = spoken.slice(0, 1 - EPISODES_WITH_TALK).find((at) => {
    const soonAfter = tones.slice(at, Math.min(end, at + NEWLY_WED.episodes));
    return total(soonAfter, ({ weddedTalk }) => Math.min(MOST_OF_AN_EPISODE, weddedTalk)) >= NEWLY_WED.mentions;
  });
  return wedding !== undefined && spoken[0]! < OPENING ? start : wedding;
}
