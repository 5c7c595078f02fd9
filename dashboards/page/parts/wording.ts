import { messageOf } from "../../../schemas/errors.js";
import type { RowOf } from "../../queries/catalogue.js";

export type Work = Pick<RowOf<"work">, "kind" | "document" | "title" | "series" | "season" | "episode" | "released">;

export const number = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 0 });

export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place: number): string => number(place) + (ENDINGS[ordinals.select(place)] ?? "th");

/** A line does not break between the two. */
export const plural = (amount: number, noun: string): string =>
  `${number(amount)}\u00a0${noun}${amount === 1 ? "" : "s"}`;

export const dotted = (...parts: Array<string | false | null | undefined>): string => parts.filter(Boolean).join(" · ");

const conjunction = new Intl.ListFormat("en-GB");

export const listed = (items: string[]): string => conjunction.format(items);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string): string => capitalised(text).replace(/(?<![.?!]["”]?)$/, ".");

export const explanationOf = (error: unknown): string => sentence(messageOf(error));

export const episodeOf = ({ season, episode }: Work): string | null =>
  episode === null ? null : `${season === null ? "" : `S${season}`}E${episode}`;

export function titleOf({ title, document, season, episode }: Work): string {
  if (title !== null || episode === null) return title ?? document;
  return season === null ? `Episode ${episode}` : `Season ${season}, episode ${episode}`;
}

export const shortNameOf = (work: Work): string => episodeOf(work) ?? titleOf(work);

/** A work among the others of its series. */
export const numberedTitle = (work: Work): string => dotted(work.title !== null && episodeOf(work), titleOf(work));

/** Where a work stands, beyond what its title says: its series and episode, or else its year. */
export const placeOf = (work: Work): string =>
  dotted(work.series, work.episode === null ? work.released?.slice(0, 4) : work.title !== null && episodeOf(work));

export const ROLE_NAMES = { agent: "Does", patient: "Done to them", attribute: "Described as" };

const GENDERS = new Map([
  ["F", "women"],
  ["M", "men"],
]);

/** Profiles name a feature as `genre:drama`, `gender:F` or `age:30s`. */
export function featureName(feature: string): string {
  const [, type, value = feature] = /^(\w+):(.*)$/s.exec(feature) ?? [];
  if (type === "age") return value === "0s" ? "children" : value === "10s" ? "teenagers" : `people in their ${value}`;
  return (type === "gender" && GENDERS.get(value)) || value;
}

export const dateTime = (time: string | Date): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** The time of day if it is today's, and otherwise the day. It stays true on a page that is left open. */
export function moment(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    undefined,
    isToday ? { timeStyle: "medium", hourCycle: "h23" } : { month: "short", day: "numeric" },
  );
}
