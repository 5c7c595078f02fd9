import type { Extraction } from "../schemas/records.js";

type Dated = Pick<Extraction, "document" | "season" | "episode" | "released">;

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

function absentLast<Value extends number | string>(one: Value | null, other: Value | null): number {
  if (one === other) return 0;
  return other === null || (one !== null && one < other) ? -1 : 1;
}

/** The order of a series' documents. Never arrival order: archives backfill. */
export const timelineOrder = (one: Dated, other: Dated): number =>
  absentLast(one.season, other.season) ||
  absentLast(one.episode, other.episode) ||
  absentLast(one.released, other.released) ||
  naturalOrder(one.document, other.document) ||
  absentLast(one.document, other.document);
