import type { Extraction } from "./records.js";

export type Dated = Pick<Extraction, "document" | "season" | "episode" | "released">;

/** Sorts before every digit, so that a document which cannot be placed never decides who a character is now. */
const UNKNOWN = "-";

const padded = (part: string | number | null) =>
  part === null ? UNKNOWN : String(part).replace(/\d+/g, (digits) => digits.padStart(10, "0"));

/** Sorts as text in story order: season, episode, release, then the id with its numbers compared as numbers. */
export const placeOf = ({ season, episode, released, document }: Dated): string =>
  [season, episode, released, document.toLowerCase()].map(padded).join(" ");

export const textOrder = (one: string, other: string): number => (one === other ? 0 : one < other ? -1 : 1);

/**
 * The places of one series' documents, whatever their order of arrival. One with a date and no number follows the
 * numbered episode that was released last before it, within its season if it has one.
 */
export function placesOf(documents: readonly Dated[], own: readonly string[] = documents.map(placeOf)): string[] {
  const landmarks = documents.flatMap(({ season, episode, released }, index) =>
    episode !== null && released !== null ? [{ season, released, place: own[index]! }] : [],
  );
  landmarks.sort((one, other) => textOrder(one.released, other.released) || textOrder(one.place, other.place));
  return documents.map(({ season, episode, released }, index) => {
    if (episode !== null || released === null) return own[index]!;
    const before = landmarks.findLast((each) => each.released <= released && (season ?? each.season) === each.season);
    return before ? `${before.place} ${padded(released)} ${own[index]}` : own[index]!;
  });
}
