import type { DocumentNames } from "./document-names.js";
import { type Delta, type Occurrence, type StoryDocument, storyDocument } from "./occurrences.js";

/** Within how many documents a bare "Tom" or "Dr. Reed" is still the same story's Tom Reed. */
export const storyReach = 5;

/** A scope's documents in order, which tells what each new list of them changes. */
export class Story {
  documents: StoryDocument[] = [];
  private readonly byNames = new Map<DocumentNames, StoryDocument>();

  /**
   * A document that has changed its order is removed and added again. `moved` are the occurrences within reach of a
   * document that came or went in the middle.
   */
  update(sources: readonly DocumentNames[]): Delta<Occurrence> & { moved: Occurrence[] } {
    const former = this.documents;
    const [added, removed, gaps] = [[] as StoryDocument[], [] as StoryDocument[], [] as number[]];
    let next = 0;
    this.documents = sources.map((source, position) => {
      const known = this.byNames.get(source);
      if (known && known.position >= next) {
        if (known.position > next) gaps.push(position);
        while (next < known.position) removed.push(former[next++]!);
        next++;
        return known;
      }
      if (next < former.length) gaps.push(position);
      const document = storyDocument(source, position);
      added.push(document);
      this.byNames.set(source, document);
      return document;
    });
    while (next < former.length) removed.push(former[next++]!);
    this.documents.forEach((document, position) => (document.position = position));
    if (removed.length > 0) {
      for (const [source, { position }] of this.byNames) if (sources[position] !== source) this.byNames.delete(source);
    }
    const near = gaps.flatMap((gap) => this.documents.slice(Math.max(0, gap - storyReach - 1), gap + storyReach + 1));
    return { added: occurrencesOf(added), removed: occurrencesOf(removed), moved: occurrencesOf([...new Set(near)]) };
  }
}

const occurrencesOf = (documents: StoryDocument[]) => documents.flatMap(({ occurrences }) => occurrences);
