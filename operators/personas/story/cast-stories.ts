import { isDeepStrictEqual } from "node:util";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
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

/** The stories of one scope's characters, again and again as the scope changes. */
export class CastStories {
  private timelines = new Map<string, Timeline>();
  private readonly entries = new WeakMap<ReadDocument, Entry[]>();
  private poolings: Pooling[] = [];
  private byWork = new Map<string, CastEvidence>();

  constructor(readonly classifier: PersonaClassifier) {}

  get all(): Story[] {
    return [...this.timelines.values()];
  }

  of(character: string): Story | undefined {
    return this.timelines.get(character);
  }

  /** `reads` are of the scope's documents. One in which nothing has changed must be the same object as before. */
  update({ scope, documents, corrections }: ResolvedScope, reads: ReadDocument[]): ChangedStory[] {
    const { classifier, timelines: former } = this;
    const casts = this.castsOf(reads);
    const corrected = new Map(
      corrections.flatMap((each) =>
        each.type === "persona" && each.persona < classifier.personas ? [[each.character, each.persona]] : [],
      ),
    );
    const byCharacter = new Map<string, { character: SeriesCharacter; entries: Entry[] }>();
    reads.forEach((read, index) => {
      for (const entry of this.entriesOf(read)) {
        // An entry's own copy of the character may lack an alias that came later.
        const { character } = documents[index]!.parts[entry.place]!;
        if (!byCharacter.get(character.name)?.entries.push(entry))
          byCharacter.set(character.name, { character, entries: [entry] });
      }
    });

    const changed: ChangedStory[] = [];
    this.timelines = new Map();
    for (const [name, { character, entries }] of byCharacter) {
      const [known, persona] = [former.get(name), corrected.get(name)];
      const story =
        known && known.corrected === persona
          ? known
          : new Timeline(character, persona, classifier.without(scope, name));
      const due = story.update(entries, casts);
      if (due || story.character !== character) changed.push({ story, due: due ?? [] });
      story.character = character;
      this.timelines.set(name, story);
    }
    return changed;
  }

  /** In the order of its parts. */
  entriesOf(read: ReadDocument): Entry[] {
    const { document, digest, byTuples } = read;
    const entries =
      this.entries.get(read) ?? document.parts.map((part, place) => ({ document, digest, byTuples, part, place }));
    this.entries.set(read, entries);
    return entries;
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
    return { byWork: casts, areRevised: [...formerCasts].some(([work, cast]) => (casts.get(work) ?? cast) !== cast) };
  }
}
