import type { Entry, Log } from "../../../pipelines/log.js";
import { readToEnd } from "../../../pipelines/snapshot.js";
import type { NewsEvent } from "../../../schemas/editorial/news.js";
import { keyOf, partsOf } from "../../../schemas/keys.js";
import type { Assignment, Character, RelationEmbedding } from "../../../schemas/records.js";
import { plainName } from "../../../schemas/search-text.js";
import { placeOf } from "../../../schemas/story-order.js";
import { topics } from "../../../schemas/topics.js";
import { PersonaNames } from "../lookups/personas.js";
import { newCharacter, personaShift, type Someone, turningPoint } from "./events.js";

const FOLLOWED = [topics.profiles.name, topics.characters.name, topics.relationEmbeddings.name];

/** Tells from each new record what it says that no earlier one did. */
class EventDetector {
  private readonly personaNames = new Map<number, string>();
  private readonly told = new Set<string>();
  private readonly names = new Set<string>();
  /** A character's record and its assignments are on two topics, and either may be read first. */
  private readonly awaited = new Map<string, Someone>();
  private readonly debuts = new Map<string, Assignment>();

  constructor(private readonly isWanted: (series: string | null) => boolean) {}

  eventsOf({ topic, key, value }: Entry, isPast: boolean): NewsEvent[] {
    if (value === null) return [];
    if (topic === topics.characters.name) return this.ofCharacter(topics.characters.codec.decode(value), isPast);
    if (topic === topics.assignments.name) return this.ofAssignment(topics.assignments.codec.decode(value));
    if (topic === topics.relationEmbeddings.name) {
      const isOfSeries = partsOf(key!).length === 3;
      return isOfSeries ? this.ofPair(topics.relationEmbeddings.codec.decode(value)) : [];
    }
    const { persona, name, label } = topics.profiles.codec.decode(value);
    this.personaNames.set(persona, name ?? label);
    return [];
  }

  private isFresh(...parts: Array<string | number>): boolean {
    return this.told.size < this.told.add(keyOf(...parts)).size;
  }

  /** Later episodes may move a change a little, so one is known by what it is and how often that has happened. */
  private freshChanges<Change extends { from: string | number; to: string | number }>(
    whose: string,
    changes: Change[],
  ): Change[] {
    return changes.filter(({ from, to }, index) => {
      const before = changes.slice(0, index).filter((each) => each.from === from && each.to === to);
      return this.isFresh(whose, from, to, before.length);
    });
  }

  private ofCharacter(record: Character, isPast: boolean): NewsEvent[] {
    const { scope, series, character, displayName, aliases, appearances, walkOn, mergedInto, corrections, shifts } =
      record;
    if (series === null || !this.isWanted(series) || mergedInto !== null) return [];
    const [key, who] = [keyOf(scope, character), { scope, character, name: displayName ?? character }];
    if (appearances > 0 && this.isFresh(key)) {
      // One whom an editor splits off, or whom a cast gives a new key, has not arrived in the story.
      const isEditors = corrections.some((type) => type === "split" || type === "series");
      const isRenamed = [who.name, ...aliases].some((name) => this.names.has(keyOf(scope, plainName(name))));
      if (!isPast && !walkOn && !isEditors && !isRenamed) this.awaited.set(key, who);
      if (!walkOn) this.names.add(keyOf(scope, plainName(who.name)));
    }
    const personas = new PersonaNames(this.personaNames);
    return [...this.debutOf(key), ...this.freshChanges(key, shifts).map((shift) => personaShift(who, shift, personas))];
  }

  private ofAssignment(assignment: Assignment): NewsEvent[] {
    const { scope, series, seriesCharacter, present } = assignment;
    const key = keyOf(scope, seriesCharacter);
    const isKnown = this.told.has(keyOf(key)) && !this.awaited.has(key);
    if (series === null || !this.isWanted(series) || !present || isKnown) return [];
    const earlier = this.debuts.get(key);
    if (!earlier || placeOf(assignment) < placeOf(earlier)) this.debuts.set(key, assignment);
    return this.debutOf(key);
  }

  private debutOf(key: string): NewsEvent[] {
    const [who, debut] = [this.awaited.get(key), this.debuts.get(key)];
    if (!debut || !this.told.has(keyOf(key))) return [];
    this.awaited.delete(key);
    this.debuts.delete(key);
    return who ? [newCharacter(who, debut)] : [];
  }

  private ofPair({ series, subject, object, subjectName, objectName, turningPoints }: RelationEmbedding): NewsEvent[] {
    if (subject > object || !this.isWanted(series)) return [];
    const pair = {
      scope: series,
      subject,
      object,
      subjectName: subjectName ?? subject,
      objectName: objectName ?? object,
    };
    return this.freshChanges(keyOf(series, subject, object), turningPoints ?? []).map((point) =>
      turningPoint(pair, point),
    );
  }
}

/** Reads what is already so, says `caught-up`, and from then on gives each event once, as the engine finds it. */
export async function* followNews(
  log: Log,
  isWanted: (series: string | null) => boolean,
  signal: AbortSignal,
): AsyncIterable<NewsEvent | { type: "caught-up" }> {
  const detector = new EventDetector(isWanted);
  const all = [...FOLLOWED, topics.assignments.name];
  const start = await log.ends(all);
  // What is written meanwhile counts as past too: it may be the only record that compaction has left of its key.
  for await (const entries of readToEnd(log, FOLLOWED)) for (const entry of entries) detector.eventsOf(entry, true);
  yield { type: "caught-up" };
  for await (const { entries } of log.read(all, start, signal)) {
    for (const entry of entries) yield* detector.eventsOf(entry, false);
  }
}
