import type { RowOf } from "../queries/catalogue.js";

export type Work = Pick<RowOf<"work">, "kind" | "document" | "title" | "series" | "season" | "episode" | "released">;

export const number = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 0 });

export const percent = (share: number): string => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

export const plural = (amount: number, noun: string): string => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const dotted = (...parts: Array<string | false | null | undefined>): string => parts.filter(Boolean).join(" · ");

export const titleOf = ({ title, document }: Work): string => title ?? document;

export const episodeOf = ({ season, episode }: Work): string | null =>
  episode === null ? null : `${season === null ? "" : `S${season}`}E${episode}`;

/** Where a work stands: its series and episode, or else its year. */
export const placeOf = (work: Work): string => dotted(work.series, episodeOf(work) ?? work.released?.slice(0, 4));

export const ROLE_NAMES = { agent: "Does", patient: "Has done to them", attribute: "Is described as" };

export const dateTime = (time: string | Date): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** The time of day if it is today's, and otherwise the day. It stays true on a page that is left open. */
export function moment(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    undefined,
    isToday ? { timeStyle: "medium", hour12: false } : { month: "short", day: "numeric" },
  );
}
