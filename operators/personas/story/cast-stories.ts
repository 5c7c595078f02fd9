import { isDeepStrictEqual } from "node:util";
import { inStoryOrder, type ResolvedDocument, type ResolvedScope } from "../../archive/resolved-scope.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { type CastEvidence, pooled } from "../encoder/evidence.js";
import type { PersonaClassifier } from "./persona-classifier.js";
import type { Entry, ReadDocument, Story } from "./stories.js";
import { type Casts, Timeline } from "./timeline.js";

/** A story that has changed, with the entries whose answers may have. */
export interface ChangedStory {
  story: Story;
  due: Entry[];
}

/** The cast's evidence up to and including a document, with what it was pooled from. */
interface Pooling {
  before: CastEvidence;
  own: CastEvidence;
  cast: CastEvidence;
}

const NO_CAST: CastEvidence = {};

/** How a change of the scope bears on one character. */
interface Touched {
  /** As they now are, if a document that has come says. */
  character?: SeriesCharacter;
  arrived: Entry[];
  left: Set<Entry>;
}

/** The stories of one scope's characters, again and again as the scope changes. */
export class CastStories {
  private readonly timelines = new Map<string, Timeline>();
  private readonly entries = new WeakMap<ReadDocument, Entry[]>();
  private reads = new Map<ResolvedDocument, ReadDocument>();
  /** The personas that editors have set, by the character's key. */
  private personas = new Map<string, number>();
  private poolings: Pooling[] = [];
  private byWork = new Map<string, CastEvidence>();

  constructor(readonly classifier: PersonaClassifier) {}

  /** By the character's key. */
  get all(): ReadonlyMap<string, Story> {
    return this.timelines;
  }

  get corrected(): Story[] {
    return [...this.personas.keys()].flatMap((name) => this.timelines.get(name) ?? []);
  }

  /**
   * Yields for each character that it looks at, with their story if that has changed. `reads` are of the scope's
   * documents, and one in which nothing has changed must be the same object as before.
   */
  *update(resolved: ResolvedScope, reads: ReadDocument[]): Generator<ChangedStory | undefined> {
    const { classifier, timelines } = this;
    const casts = this.castsOf(reads);
    for (const [name, { character: given, arrived, left }] of this.touchedBy(resolved, reads, casts)) {
      const [known, persona] = [timelines.get(name), this.personas.get(name)];
      const entries = [...(known?.entries ?? []).filter((entry) => !left.has(entry)), ...arrived];
      if (entries.length === 0) {
        timelines.delete(name);
        continue;
      }
      entries.sort((one, other) => inStoryOrder(one.document, other.document));
      const character = given ?? known!.character;
      const story =
        known && known.corrected === persona
          ? known
          : new Timeline(character, persona, classifier.without(resolved.scope, name));
      const due = story.update(entries, casts);
      const hasChanged = due || story.character !== character;
      story.character = character;
      timelines.set(name, story);
      yield hasChanged ? { story, due: due ?? [] } : undefined;
    }
  }

  /** In the order of its parts. */
  entriesOf(read: ReadDocument): Entry[] {
    const { document, digest, byTuples } = read;
    const entries =
      this.entries.get(read) ?? document.parts.map((part, place) => ({ document, digest, byTuples, part, place }));
    this.entries.set(read, entries);
    return entries;
  }

  /** A long series has a cast of thousands, of whom an episode touches a few. */
  private touchedBy({ documents, corrections }: ResolvedScope, reads: ReadDocument[], casts: Casts) {
    const touched = new Map<string, Touched>();
    const touch = (name: string) => touched.get(name) ?? touched.set(name, { arrived: [], left: new Set() }).get(name)!;
    const former = { reads: this.reads, personas: this.personas };
    this.reads = new Map(documents.map((document, index) => [document, reads[index]!]));
    this.personas = new Map(
      corrections.flatMap((each) =>
        each.type === "persona" && each.persona < this.classifier.personas ? [[each.character, each.persona]] : [],
      ),
    );
    for (const [document, read] of this.reads) {
      const isNew = former.reads.get(document) !== read;
      if (!isNew && !casts.revised.has(document.work)) continue;
      for (const entry of this.entriesOf(read)) {
        // An entry's own copy of the character may lack an alias that came later.
        const { character } = document.parts[entry.place]!;
        const own = Object.assign(touch(character.name), { character });
        if (isNew) own.arrived.push(entry);
      }
    }
    for (const [document, read] of former.reads) {
      if (this.reads.get(document) === read) continue;
      for (const entry of this.entriesOf(read)) touch(entry.part.character.name).left.add(entry);
    }
    for (const name of [...former.personas.keys(), ...this.personas.keys()]) {
      if (former.personas.get(name) !== this.personas.get(name)) touch(name);
    }
    return touched;
  }

  /** Evidence that is as it was is the same object, although a document was read again because a name changed. */
  private castsOf(reads: ReadDocument[]): Casts {
    const [casts, formerCasts] = [new Map<string, CastEvidence>(), this.byWork];
    let before = NO_CAST;
    this.poolings = reads.map(({ document, digest: { cast: own } }, index) => {
      const former = this.poolings[index];
      const stands = former?.before === before && (former.own === own || isDeepStrictEqual(former.own, own));
      const pooling = { before, own, cast: stands ? former.cast : own.speech ? pooled(before, own) : before };
      casts.set(document.work, (before = pooling.cast));
      return pooling;
    });
    this.byWork = casts;
    const revised = new Set<string>();
    casts.forEach((cast, work) => (formerCasts.get(work) ?? cast) !== cast && revised.add(work));
    return { byWork: casts, revised };
  }
}
