import type { Passage } from "../scripts/script.js";
import type { Token } from "../tuples/tree.js";
import type { Line, Mention, Person } from "./person.js";

const isBreak = (token: Token | undefined) => !token || /^[,.!?…-]+$/.test(token.text);

/** A name set off at either end of a sentence, or one that the parser calls a vocative. */
export function isVocative({ kind, head, first, last, line: { tokens } }: Mention): boolean {
  if (kind !== "name") return false;
  if (head.relation === "vocative") return true;
  const atEdge = first === 0 || last >= tokens.length - 2;
  return atEdge && isBreak(tokens[first - 1]) && isBreak(tokens[last + 1]) && head.relation !== "conj";
}

/** Knows who "I" and "you" are in a script. */
export class Conversation {
  /** Each scene's speakers. The count stops at three, which is already too many to tell who is addressed. */
  private readonly present = new Map<number, Person[]>();
  private addressed: { passage: Passage; person: Person } | null = null;

  constructor(
    passages: Passage[],
    private readonly speakers: ReadonlyMap<string, Person>,
  ) {
    for (const passage of passages) {
      const speaker = this.speakerOf(passage);
      if (!speaker || passage.type !== "speech") continue;
      const present = this.present.get(passage.scene) ?? [];
      if (present.length < 3 && !present.includes(speaker)) this.present.set(passage.scene, [...present, speaker]);
    }
  }

  speakerOf({ speaker }: Passage): Person | undefined {
    return speaker === null ? undefined : this.speakers.get(speaker);
  }

  /** Call with each line in order: a vocative holds for the rest of its speech. */
  addresseeOf({ passage, mentions }: Line): Person | undefined {
    const speaker = this.speakerOf(passage);
    if (!speaker || passage.type !== "speech") return undefined;
    const called = mentions.find((mention) => mention && mention.person !== speaker && isVocative(mention))?.person;
    if (called) this.addressed = { passage, person: called };
    if (this.addressed?.passage === passage) return this.addressed.person;
    const present = this.present.get(passage.scene)!;
    return present.length === 2 ? present.find((person) => person !== speaker) : undefined;
  }
}
