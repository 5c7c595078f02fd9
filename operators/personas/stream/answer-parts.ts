import { groupBy } from "../../lists.js";
import type { ChangedStory } from "../story/cast-stories.js";
import type { Entry, Story } from "../story/stories.js";
import type { WeighedDocument } from "./weigher.js";

/** More than one episode brings, so that its answer is one part, and few enough to take a tenth of a second. */
const ENTRIES_PER_PART = 400;

export interface DueDocument {
  read: WeighedDocument;
  /** Those whose answers may have moved, in the order of its parts. */
  entries: Array<{ story: Story; entry: Entry }>;
  isWhole: boolean;
}

export interface AnswerPart {
  documents: DueDocument[];
  stories: Story[];
}

/** Divides what is due of a scope. The news goes first, and each character with the first document that has them. */
export function inParts(
  reads: readonly WeighedDocument[],
  fresh: ReadonlySet<WeighedDocument>,
  changed: readonly ChangedStory[],
): AnswerPart[] {
  const byDocument = groupBy(
    changed.flatMap(({ story, due }) => due.map((entry) => ({ story, entry }))),
    ({ entry }) => entry.document,
  );
  const isNews = (read: WeighedDocument) => fresh.has(read) && read.isNews;
  const due = reads
    .filter((read) => fresh.has(read) || byDocument.has(read.document))
    .sort((one, other) => Number(isNews(other)) - Number(isNews(one)));
  const left = new Set(changed.map(({ story }) => story));
  const parts: AnswerPart[] = [{ documents: [], stories: [] }];
  let size = 0;
  for (const read of due) {
    if (size >= ENTRIES_PER_PART) {
      parts.push({ documents: [], stories: [] });
      size = 0;
    }
    const entries = (byDocument.get(read.document) ?? []).sort((one, other) => one.entry.place - other.entry.place);
    parts.at(-1)!.documents.push({ read, entries, isWhole: fresh.has(read) });
    for (const { story } of entries) if (left.delete(story)) parts.at(-1)!.stories.push(story);
    size += entries.length;
  }
  for (const story of left) parts.at(-1)!.stories.push(story);
  return parts;
}
