import type { Document } from "../../../schemas/records.js";
import { seriesKey } from "../metadata/series.js";

/** Two episodes of one series share under a tenth of their trigrams. */
const LEAST_SHARED_TRIGRAMS = 0.3;

function trigramsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return new Set(words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`));
}

/** Whether one text could be an edit of the other. */
export function isSimilarText({ text: one }: Document, { text: other }: Document): boolean {
  if (one === null || other === null) return false;
  if (one === other) return true;
  const [ours, theirs] = [trigramsOf(one), trigramsOf(other)];
  const shared = [...ours].filter((trigram) => theirs.has(trigram)).length;
  return shared > LEAST_SHARED_TRIGRAMS * Math.min(ours.size, theirs.size);
}

const marksOf = ({ series, season, episode, title, released }: Document) => [
  series && seriesKey(series),
  season,
  episode,
  title?.toLowerCase() ?? null,
  released?.slice(0, 4) ?? null,
];

/** Whether two documents with one id are revisions of one work: no metadata conflicts, and they are evidently alike. */
export function isSameWork(one: Document, other: Document): boolean {
  const theirs = marksOf(other);
  if (marksOf(one).some((mark, index) => mark !== null && (theirs[index] ?? mark) !== mark)) return false;
  const bothHave = (field: keyof Document) => one[field] !== null && other[field] !== null;
  return bothHave("title") || (bothHave("series") && bothHave("episode")) || isSimilarText(one, other);
}
