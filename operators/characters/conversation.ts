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

/** For each speech, the labels of whoever else speaks just before and just after it in its scene. */
export type Neighbours = ReadonlyMap<Passage, ReadonlySet<string>>;

export function neighboursIn(lines: Line[]): Neighbours {
  const speeches = [...new Set(lines.map(({ passage }) => passage))].filter(({ type }) => type === "speech");
  return new Map(
    speeches.map((speech, index) => {
      const beside = [speeches[index - 1], speeches[index + 1]].filter((other) => other?.scene === speech.scene);
      return [speech, new Set(beside.flatMap((other) => other!.speaker ?? []).filter((who) => who !== speech.speaker))];
    }),
  );
}

/** The speaker who is nearly always next to a name's use as a vocative: `LAFORGE` answers to "Geordi". */
export function answeringLabel(mentions: Mention[], neighbours: Neighbours): string | undefined {
  const calls = mentions.filter((mention) => neighbours.has(mention.line.passage) && isVocative(mention));
  const answers = new Map<string, number>();
  for (const { line } of calls) {
    for (const label of neighbours.get(line.passage)!) answers.set(label, (answers.get(label) ?? 0) + 1);
  }
  const [best, second] = [...answers].sort(([, one], [, other]) => other - one);
  if (!best || best[1] < Math.max(2, 0.7 * calls.length) || best[1] === second?.[1]) return undefined;
  // Two people who talk of a third say the name to each other, and nobody calls out their own.
  return mentions.some(({ line }) => line.passage.speaker === best[0]) ? undefined : best[0];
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
