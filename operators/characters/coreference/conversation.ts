import type { Passage } from "../../scripts/script.js";
import type { Line, Mention, Person } from "../mentions/person.js";
import { isVocative } from "../mentions/vocatives.js";
import { pronounGenders } from "../../lexicon/pronouns.js";

/** For how many sentences someone stays the topic of a conversation. */
const topicReach = 8;

/** Knows who "I" and "you" are in a script, and who "he" can be. */
export class Conversation {
  /** Each scene's speakers. */
  private readonly present = new Map<number, Set<Person>>();
  /** By scene and the last word of a label. */
  private readonly byLastWord = new Map<string, Set<Person>>();
  /** The latest scene in which someone spoke or was seen. */
  private readonly seenIn = new Map<Person, number>();
  /** The latest sentence of speech in which someone was "Bo" or "he", not "I" or "you". */
  private readonly talkedOfAt = new Map<Person, number>();
  /** For each speech, who else spoke last in its scene. */
  private readonly answered = new Map<Passage, Person>();
  private addressed: { passage: Passage; person: Person } | null = null;

  constructor(
    passages: Passage[],
    private readonly speakers: ReadonlyMap<string, Person>,
  ) {
    let before: Passage | undefined;
    for (const passage of passages) {
      const speaker = this.speakerOf(passage);
      if (!speaker || passage.type !== "speech") continue;
      if (before?.scene === passage.scene) {
        const other = before.speaker === passage.speaker ? this.answered.get(before) : this.speakerOf(before);
        if (other) this.answered.set(passage, other);
      }
      before = passage;
      const key = `${passage.scene} ${passage.speaker!.split(" ").at(-1)!.toLowerCase()}`;
      this.byLastWord.set(key, (this.byLastWord.get(key) ?? new Set<Person>()).add(speaker));
      this.present.set(passage.scene, (this.present.get(passage.scene) ?? new Set<Person>()).add(speaker));
    }
  }

  speakerOf({ speaker }: Passage): Person | undefined {
    return speaker === null ? undefined : this.speakers.get(speaker);
  }

  speaksIn(scene: number, person: Person): boolean {
    return this.present.get(scene)?.has(person) ?? false;
  }

  /** The one speaker of a scene whose label ends in `noun`, as `TAXI DRIVER` does in "driver". */
  speakerCalled(noun: string, scene: number): Person | undefined {
    const [only, second] = this.byLastWord.get(`${scene} ${noun}`) ?? [];
    return second ? undefined : only;
  }

  /** Call with each mention in order. */
  note(mention: Mention, person: Person): void {
    const { index, passage } = mention.line;
    if (passage.type === "narration") return;
    if (passage.type === "action") return void this.seenIn.set(person, passage.scene);
    const isThirdPerson = mention.kind === "pronoun" ? pronounGenders.has(mention.head.lower) : !isVocative(mention);
    if (isThirdPerson) this.talkedOfAt.set(person, index);
  }

  /** An action's "he" is someone in the scene, and a speech's is someone lately talked of, not talked to. */
  mayBeThirdPerson(person: Person, { index, passage }: Line): boolean {
    if (passage.type === "narration") return true;
    if (passage.type === "action")
      return this.seenIn.get(person) === passage.scene || this.speaksIn(passage.scene, person);
    return index - (this.talkedOfAt.get(person) ?? -Infinity) <= topicReach && this.answered.get(passage) !== person;
  }

  /** Call with each line in order: a vocative holds for the rest of its speech. */
  addresseeOf({ passage, mentions }: Line): Person | undefined {
    const speaker = this.speakerOf(passage);
    if (!speaker || passage.type !== "speech") return undefined;
    const called = mentions.find((mention) => mention && mention.person !== speaker && isVocative(mention))?.person;
    if (called) this.addressed = { passage, person: called };
    if (this.addressed?.passage === passage) return this.addressed.person;
    const present = this.present.get(passage.scene)!;
    return present.size === 2 ? [...present].find((person) => person !== speaker) : undefined;
  }
}
